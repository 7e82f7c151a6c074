// The backslash escapes of GNU's echo and printf.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace rc::tools {

enum class EscapeStyle : std::uint8_t { Echo, PrintfFormat, PrintfArgument };

enum class Escaped : std::uint8_t {
  Continue,
  Stop,       ///< `\c` ends all output.
  Unsupported ///< An error, or a character that depends on the locale.
};

/// Expands the escape at the start of `text`, whose backslash is already gone, and removes it.
Escaped expandEscape(std::string_view& text, EscapeStyle style, std::string& out);

/// Appends `text` with all its escapes expanded.
Escaped expandEscapes(std::string_view text, EscapeStyle style, std::string& out);

} // namespace rc::tools
