// Whether an expression can match the same bytes in two ways.
#pragma once

#include "runtime/regex/tree.h"

namespace rc::regex {

/// True of `a|[ab]` and `a*a+`, and of any expression that is too big to tell. Two ways that need
/// the match to be the whole text, as in `^ *| *$`, do not count. The tree must be of bytes, and
/// must repeat nothing that can be empty.
bool mayBeAmbiguous(const Tree& tree);

} // namespace rc::regex
