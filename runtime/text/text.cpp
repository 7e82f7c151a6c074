#include "runtime/text/text.h"

#include <algorithm>

namespace rc {

std::optional<std::int64_t> takeInteger(std::string_view& text, int base, std::size_t limit) {
  if (text.starts_with('-'))
    return std::nullopt;
  std::int64_t value = 0;
  const std::string_view digits = text.substr(0, limit);
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, base);
  if (error != std::errc())
    return std::nullopt;
  text.remove_prefix(end - text.data());
  return value;
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end())
    return std::nullopt;
  return value;
}

std::optional<char> controlEscape(char letter) {
  const std::size_t index = std::string_view("abfnrtv\\").find(letter);
  if (index == std::string_view::npos)
    return std::nullopt;
  return "\a\b\f\n\r\t\v\\"[index];
}

bool isAscii(std::string_view text) {
  char bits = 0;
  for (const char c : text) // No early exit, so that the loop is vectorised.
    bits |= c;
  return !isHigh(bits);
}

std::size_t characterLength(std::string_view text) {
  const Character character = firstCharacter(text);
  return character.isScalar() ? character.size : 0;
}

bool isUtf8(std::string_view text, std::size_t longest) {
  if (isAscii(text))
    return true;
  while (!text.empty()) {
    const std::size_t length = characterLength(text);
    if (length == 0 || length > longest)
      return false;
    text.remove_prefix(length);
  }
  return true;
}

std::size_t longestLine(std::string_view text) {
  std::size_t longest = 0;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    longest = std::max(longest, end - start);
    start = end + 1;
  }
  return longest;
}

std::string_view withoutTrailingSlashes(std::string_view path) {
  while (path.size() > 1 && path.back() == '/')
    path.remove_suffix(1);
  return path;
}

std::string_view parentOf(std::string_view path) {
  const std::size_t length = withoutTrailingSlashes(path).rfind('/') + 1;
  return length ? withoutTrailingSlashes(path.substr(0, length)) : ".";
}

} // namespace rc
