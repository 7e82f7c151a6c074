// Questions about text that several tools ask.
#pragma once

#include "frontend/characters.h"

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace rc {

inline bool isLower(char c) { return c >= 'a' && c <= 'z'; }
inline bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
inline char upperCase(char c) { return isLower(c) ? static_cast<char>(c - 'a' + 'A') : c; }
inline bool isAlphanumeric(char c) { return isDigit(c) || isLower(c) || isUpper(c); }
inline bool isHigh(char c) { return (c & 0x80) != 0; }
inline bool contains(std::string_view text, char c) { return text.find(c) != text.npos; }

/// Removes `prefix` from `text` if it is there.
inline bool consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix))
    return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Removes and returns the first byte, which must exist.
inline char take(std::string_view& text) {
  const char c = text.front();
  text.remove_prefix(1);
  return c;
}

/// Removes up to `limit` leading digits and gives their value, if there are any and it fits.
std::optional<std::int64_t> takeInteger(std::string_view& text, int base = 10,
                                        std::size_t limit = 18);

/// The value of `-?[0-9]+`, if it fits.
std::optional<std::int64_t> parseInteger(std::string_view text);

/// The control character or backslash that C writes as `\letter`.
std::optional<char> controlEscape(char letter);

bool isAscii(std::string_view text);

/// The length of the well-formed UTF-8 character that starts `text`, or 0.
std::size_t characterLength(std::string_view text);

/// Whether `text` is well-formed UTF-8 with no character longer than `longest` bytes.
bool isUtf8(std::string_view text, std::size_t longest = 4);

std::size_t longestLine(std::string_view text);

/// `path` without trailing slashes. The root keeps one.
std::string_view withoutTrailingSlashes(std::string_view path);

/// All of `path` but its last component, as dirname(1) gives it.
std::string_view parentOf(std::string_view path);

/// The digits of a number, with no allocation.
class Decimal {
public:
  explicit Decimal(std::int64_t value)
      : size_(std::to_chars(digits_.begin(), digits_.end(), value).ptr - digits_.begin()) {}
  std::string_view text() const { return {digits_.data(), size_}; }

private:
  std::array<char, 20> digits_;
  std::size_t size_;
};

} // namespace rc
