#pragma once

#include "driver/rcsh/assistant.h"

namespace rc {

struct Shell;

/// Completes the command, variable or file name with which `command` ends. `rest` follows it.
Completion completeWord(Shell& shell, std::string_view command, std::string_view rest);

} // namespace rc
