// Runs syntax trees, for code that is only read at run time. It calls the same operations as
// compiled code.
#pragma once

#include "runtime/state/symbols.h"

namespace rc {

/// `tree` owns `commands`, and is kept alive by the functions that they define.
void evaluate(Shell& shell, const std::shared_ptr<Tree>& tree, const ast::Block& commands);

} // namespace rc
