// What becomes of a string that a Plan 9 program prints with %s, which decodes it on the way.
#pragma once

#include "runtime/tools/support/tool.h"

namespace rc::tools {

/// Each byte that starts no character becomes U+FFFD. If the end is too near for the character that
/// it promises, the string stops there.
void appendAsPrinted(std::string& out, std::string_view text, Dialect dialect);

} // namespace rc::tools
