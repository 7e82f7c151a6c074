// Trees and values back to rc text, in the compact layout of `whatis` and the environment.
#pragma once

#include "frontend/ast.h"

#include <string>
#include <string_view>

namespace rc {

/// Text that parses back to the same tree.
std::string print(const ast::Command& command);
std::string print(const ast::Word& word);

enum class Quoting : std::uint8_t {
  /// Only as much as keeps a word in one piece, as in the trace of flag x.
  Readable,
  /// Enough to be read back as the same word.
  Exact,
};

/// Appends `word`, in quotes if it needs them.
void appendQuoted(std::string& out, std::string_view word, Quoting quoting = Quoting::Exact);

} // namespace rc
