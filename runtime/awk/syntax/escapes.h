// Backslashes in strings.
#pragma once

#include "runtime/awk/dialect.h"
#include "runtime/awk/syntax/remarks.h"

#include <string_view>

namespace rc::awk {

/// The value of a string constant on `line`, or of a command-line assignment if that is 0.
std::string unescape(std::string_view text, const Dialect& dialect, std::uint32_t line,
                     Remarks& remarks);

/// Adds gawk's warnings about backslashes that mean nothing in a regular expression.
void warnOfRegexEscapes(std::string_view text, std::uint32_t line, Remarks& remarks);

} // namespace rc::awk
