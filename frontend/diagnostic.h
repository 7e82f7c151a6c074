// Errors and warnings about a script's text.
#pragma once

#include "frontend/source.h"

#include <optional>
#include <string>
#include <string_view>

namespace rc {

struct Diagnostic {
  enum class Severity : std::uint8_t { Error, Warning, Note };
  Severity severity = Severity::Error;
  std::uint32_t line = 0;
  Range range;
  std::string message;
  /// What should stand in the range instead, where that is certain.
  std::optional<std::string> replacement;
};

/// Columns count bytes from 1, as Clang's do.
std::size_t columnOf(std::string_view text, std::size_t offset);

/// `file:line:col: error: message`, then the source line with the range underlined, then the
/// replacement if it is short.
std::string render(const Diagnostic& diagnostic, std::string_view file, const Source& source,
                   bool colour);

} // namespace rc
