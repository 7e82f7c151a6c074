#pragma once

#include "driver/rcsh/assistant.h"

namespace rc {

struct Shell;

/// Completes the command, variable or file name with which `command` ends.
Completion completeWord(Shell& shell, std::string_view command);

} // namespace rc
