// The variables that may be to blame when a list has the wrong length.
#pragma once

#include "frontend/ast.h"

#include <string>

namespace rc {

/// Those that the command itself concatenates, redirects to, or takes a name from, as rc text. Each
/// follows a space, and any that it is computed from. Evaluating them runs no command.
std::string lengthSensitiveWords(const ast::Command& command);

} // namespace rc
