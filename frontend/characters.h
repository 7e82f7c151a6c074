// How rc classifies bytes and divides them into characters.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace rc {

class ByteTable {
public:
  constexpr ByteTable() = default;
  constexpr explicit ByteTable(std::string_view members) {
    for (char c : members)
      insert(c);
  }
  constexpr void insert(char c) { members_[static_cast<unsigned char>(c)] = true; }
  constexpr bool contains(char c) const { return members_[static_cast<unsigned char>(c)]; }

private:
  std::array<bool, 256> members_{};
};

inline constexpr ByteTable wordBreaks("\n \t#;&|^$=`'{}()<>");
inline constexpr ByteTable nameBreaks("!\"#$%&'()+,-./:;<=>?@[\\]^`{|}~");

/// May stand in an unquoted word.
constexpr bool isWordByte(char c) { return c != '\0' && !wordBreaks.contains(c); }
/// May continue the name after a `$`.
constexpr bool isNameByte(char c) {
  return static_cast<unsigned char>(c) > ' ' && !nameBreaks.contains(c);
}
constexpr bool isWildcard(char c) { return c == '*' || c == '?' || c == '['; }
constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }

/// Consumes the digits at the start of `text`. Numbers too big for any list saturate.
constexpr std::uint64_t takeNumber(std::string_view& text) {
  constexpr std::uint64_t huge = std::uint64_t{1} << 48;
  std::uint64_t number = 0;
  for (; !text.empty() && isDigit(text.front()); text.remove_prefix(1))
    number = number < huge ? number * 10 + (text.front() - '0') : huge;
  return number;
}

/// The element of `$*` that a variable of this name stands for. `$0` is an ordinary variable.
constexpr std::optional<std::uint64_t> argumentIndex(std::string_view name) {
  std::uint64_t index = takeNumber(name);
  return name.empty() && index != 0 ? std::optional(index) : std::nullopt;
}

struct Character {
  /// An invalid byte gets a code of its own, above all of Unicode.
  char32_t code;
  std::uint8_t size;

  /// Whether Unicode allows it in UTF-8. rc, as Plan 9 does, also reads surrogates.
  constexpr bool isScalar() const { return code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF); }
};

/// The UTF-8 character that starts a text that is not empty. An invalid byte is one character.
constexpr Character firstCharacter(std::string_view text) {
  auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80)
    return {lead, 1};
  const Character invalid{static_cast<char32_t>(0x200000 + lead), 1};
  std::uint8_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size)
    return invalid;
  char32_t code = lead & (0x7F >> size);
  for (char next : text.substr(1, size - 1)) {
    if ((next & 0xC0) != 0x80)
      return invalid;
    code = code << 6 | (next & 0x3F);
  }
  constexpr char32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  return code < smallest[size] || code > 0x10FFFF ? invalid : Character{code, size};
}

} // namespace rc
