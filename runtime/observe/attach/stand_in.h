// A fork of the program, which runs a visitor's commands and reports what they changed.
//
// So a visitor can come in the midst of any command, and can fail, exit, redirect or be killed,
// with nothing in the program to put back.
#pragma once

#include "runtime/observe/attach/link.h"
#include "runtime/observe/attach/messages.h"

namespace rc::visit {

struct Errand {
  Request request;
  Streams<OwnedFd> streams;
  /// What earlier visitors have changed, and the program has yet to take in.
  Changes pending;
  /// The answer to `where`.
  std::string where;
  /// Where the `Report` is to be written.
  OwnedFd report;
};

/// For the child, straight after the fork.
[[noreturn]] void standIn(Shell& shell, Errand errand);

} // namespace rc::visit
