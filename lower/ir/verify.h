#pragma once

#include "lower/ir/ir.h"

namespace rc::ir {

/// The first rule of the IR that the module breaks, if any: operands match the ABI table,
/// temporaries are defined once and used in scope, scopes undo what they set, and, once ownership
/// is settled, each list is disposed of exactly once.
std::optional<std::string> verify(const Module& module);

} // namespace rc::ir
