// The visitor's end of runtime/observe/attach.
#pragma once

#include "runtime/observe/attach/link.h"
#include "runtime/observe/attach/messages.h"

namespace rc {

class Visitor {
public:
  Visitor(Shell& shell, int pid) : shell_(shell), pid_(pid) {}

  /// Runs them in the program, on this shell's streams and with its `$status`. False after `exit`.
  bool run(std::string_view commands);
  /// The program's variables and functions.
  visit::Changes describe();
  /// Where the next command will run.
  std::string folder() const;

private:
  visit::Reply ask(const visit::Request& request, const visit::Streams<int>& streams);
  visit::Link connect();
  /// Nothing if none comes in that time.
  std::optional<visit::Reply> awaitReply(const visit::Link& link, int milliseconds);
  int stream(int number);

  void say(const std::string& text) const;
  [[noreturn]] void giveUp(const std::string& reason) const;

  Shell& shell_;
  const int pid_;
  bool hasEntered_ = false;
  /// As `Memory::folder`.
  std::string folder_;
  /// Stands for a stream that is closed.
  Channel null_{Channel::Kind::Null};
};

} // namespace rc
