// Script text in C++, where it must stay text whatever bytes it holds.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace rc::cpp {

/// A string literal on one line.
std::string stringLiteral(llvm::StringRef text);
/// A raw string if that is safe and reads better, and otherwise `quoted`.
std::string literal(llvm::StringRef text, bool mayBreakLines);
/// A whole line that is a comment.
std::string comment(llvm::StringRef text);

} // namespace rc::cpp
