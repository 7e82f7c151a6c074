// The course of a tool that works through files one by one, and goes on after a failure.
//
// A tool cannot decline once it has changed a file. So an errand of several steps is first
// rehearsed: the same code runs, and stops short of each change.
#pragma once

#include "runtime/tools/support/tool.h"

#include <array>

namespace rc::tools {

class Errand {
public:
  /// Each `%` in `format` stands for the next name, quoted as the dialect would.
  struct Message {
    std::string_view format;
    std::array<std::string_view, 2> names;
    bool givesReason = true;
  };

  Errand(Invocation& call, std::string_view tool) : call(call), files(call.files()), tool_(tool) {}

  /// Calls `bool step(item)` for each item. One step needs no rehearsal, unless it `isLong`.
  template <class Items, class Step> Outcome run(const Items& items, bool isLong, Step step) {
    if (isLong || items.size() > 1)
      rehearse([&] { forEach(items, step); });
    forEach(items, step);
    return outcome();
  }

  /// Whether `steps` may now be taken in earnest.
  template <class Steps> bool rehearse(Steps steps) {
    isRehearsal_ = true;
    isStuck_ = false;
    steps();
    isRehearsal_ = false;
    return !isDeclined_ && !isStuck_;
  }

  /// Whether every step succeeds. Only declining cuts it short.
  template <class Items, class Step> bool forEach(const Items& items, Step step) {
    bool succeeded = true;
    for (const auto& item : items) {
      if (isDeclined_)
        break;
      call.poll();
      succeeded &= step(item);
    }
    return succeeded && !isDeclined_;
  }

  Outcome outcome() const { return isDeclined_ ? declined : Outcome(hasFailed_); }
  bool isRehearsal() const { return isRehearsal_; }
  bool isDeclined() const { return isDeclined_; }

  /// Whether a negated `errno` value is 0. If not, the errand fails or is declined.
  bool check(long error, const Message& message);
  /// Complains of `error`, if it is one, and no more.
  void warn(long error, const Message& message);
  /// For a mistake that no system call reports. Gives false.
  bool refuse(const Message& message);
  /// For a case that only the real program knows how to treat. Gives false.
  bool decline(std::string_view path);

  Invocation& call;
  Files& files;

private:
  bool giveUp();
  void say(const Message& message, long error);

  std::string_view tool_;
  bool isRehearsal_ = false;
  bool isDeclined_ = false;
  /// A rehearsal has met a case for the real program, too late to decline.
  bool isStuck_ = false;
  bool hasFailed_ = false;
};

} // namespace rc::tools
