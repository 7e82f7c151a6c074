// The facts about a command that follow from where it stands. The evaluator and the compiler both
// read them from the tree, so that they cannot disagree.
#pragma once

#include "frontend/ast.h"

namespace rc {

/// Sets the flags of `Command`, `Simple::last` and `Pipeline::consumer` in a top-level command.
void annotate(ast::Block& line);

} // namespace rc
