#include "runtime/tools/support/escapes.h"

#include "runtime/text/text.h"

namespace rc::tools {

Escaped expandEscape(std::string_view& text, EscapeStyle style, std::string& out) {
  if (style != EscapeStyle::PrintfFormat && consume(text, "0")) {
    out += static_cast<char>(takeInteger(text, 8, 3).value_or(0));
    return Escaped::Continue;
  }
  if (const auto value = takeInteger(text, 8, 3)) {
    out += static_cast<char>(*value);
    return Escaped::Continue;
  }
  if (text.empty()) {
    out += '\\';
    return Escaped::Continue;
  }
  const char letter = take(text);
  const bool inPrintf = style != EscapeStyle::Echo;
  if (letter == 'c')
    return Escaped::Stop;
  if (const auto value = letter == 'x' ? takeInteger(text, 16, 2) : std::nullopt)
    out += static_cast<char>(*value);
  else if (const auto control = letter == 'e' ? '\033' : controlEscape(letter))
    out += *control;
  else if (inPrintf && contains("xuU", letter))
    return Escaped::Unsupported;
  else if (inPrintf && letter == '"')
    out += letter;
  else
    out += {'\\', letter};
  return Escaped::Continue;
}

Escaped expandEscapes(std::string_view text, EscapeStyle style, std::string& out) {
  while (!text.empty()) {
    if (const char c = take(text); c != '\\')
      out += c;
    else if (const Escaped result = expandEscape(text, style, out); result != Escaped::Continue)
      return result;
  }
  return Escaped::Continue;
}

} // namespace rc::tools
