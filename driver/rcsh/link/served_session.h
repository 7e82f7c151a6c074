// A shell whose lines come from the relay.
#pragma once

#include "driver/rcsh/link/server.h"
#include "runtime/eval/command_line.h"

namespace rc {

void runServedSession(Shell& shell, CommandLine& commandLine, Served served);

} // namespace rc
