// rcsh --attach: runs commands in a program that was compiled with --attachable.
#pragma once

#include "runtime/value/list.h"

#include <optional>

namespace rc {

struct Shell;

struct AttachOptions {
  /// Nothing unless the words are `--attach PID [-c COMMAND]`.
  static std::optional<AttachOptions> from(const Value& words);

  int pid = 0;
  std::optional<std::string> command;
};

/// Leaves the status of the last command. Ends the shell if the program cannot be reached.
void attach(Shell& shell, const AttachOptions& options, char** envp);

} // namespace rc
