// Source to tree.
#pragma once

#include "runtime/awk/dialect.h"
#include "runtime/awk/syntax/tree.h"

namespace rc::awk {

/// Throws an `Error` at the first mistake.
Tree parse(std::string_view source, const Dialect& dialect);

} // namespace rc::awk
