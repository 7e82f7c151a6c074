// An interactive rcsh: its start-up files, and all that the console needs of the shell's state.
#pragma once

#include "runtime/eval/command_line.h"

namespace rc {

/// Reads the start-up files, runs what the command line names, and then prompts for commands.
void runSession(Shell& shell, CommandLine& commandLine);

} // namespace rc
