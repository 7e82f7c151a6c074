// What --system=plan9 adds to a shell.
#pragma once

#include "runtime/process/plan9/console.h"
#include "runtime/process/plan9/env_folder.h"
#include "runtime/process/plan9/missing_services.h"

namespace rc {

struct Plan9 {
  Plan9(Shell& shell, OwnProcess process) : env(shell, process), console(shell), missing(shell) {}

  EnvFolder env;
  Console console;
  MissingServices missing;
};

/// Comes before the first command.
void becomePlan9(Shell& shell);

/// The block for execve, with the files that have been written in /env.
char* const* environmentOfProgram(Shell& shell);

} // namespace rc
