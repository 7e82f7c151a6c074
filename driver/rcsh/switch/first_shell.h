// The shell on the real terminal. There is no switch until Ctrl-G asks for it.
#pragma once

#include "driver/rcsh/link/link.h"
#include "runtime/eval/command_line.h"

namespace rc {

/// `another` starts a further shell on this machine.
void runFirstShell(Shell& shell, CommandLine& commandLine, LinkCommand another);

/// rcsh --remote: `command` leads to the first shell, and `shell` only gives the settings.
[[noreturn]] void runRemoteShell(Shell& shell, const std::string& command, LinkCommand another);

} // namespace rc
