// What the two dialects of `test` share: the connectives and the integer comparisons.
#pragma once

#include "runtime/tools/support/arguments.h"

namespace rc::tools {

/// Evaluates `!`, `-a` and `-o` over a dialect's primaries. Nothing has a side effect, so a fault
/// is only noted, and decides the outcome at the end.
class Condition {
protected:
  Condition(Invocation& call, Words words) : call_(call), words_(words) {}
  ~Condition() = default;

  virtual bool primary() = 0;

  bool disjunction();

  /// The next word. Running out of them is a fault.
  std::string_view next();
  bool accept(std::string_view word);
  /// Notes the first fault in the command, and gives false.
  bool fault(std::string_view message, std::string_view word = {});
  /// Notes a form that we lack, and gives false.
  bool unsupported();
  /// Whether a call on the file system succeeded.
  bool succeeded(int result);

  Outcome outcome(bool value, int faultCode);

  /// The orders that satisfy `-eq`, `-lt` and the like. Zero for any other word.
  static unsigned comparison(std::string_view word);
  template <class T> static bool satisfies(unsigned orders, const T& left, const T& right) {
    return (orders & (left < right ? Less : left == right ? Equal : Greater)) != 0;
  }

  Invocation& call_;
  Words words_;

private:
  enum Order : std::uint8_t { Less = 1, Equal = 2, Greater = 4 };

  /// Plan 9 does not even parse an operand that cannot change the result.
  bool stopsShort() const { return !isGnu(call_); }
  bool conjunction();
  bool negation();

  std::string_view message_;
  std::string_view culprit_;
  bool unsupported_ = false;
  int depth_ = 0;
};

} // namespace rc::tools
