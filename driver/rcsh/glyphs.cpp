#include "driver/rcsh/glyphs.h"

#include "frontend/characters.h"

#include <algorithm>
#include <cwchar>

namespace rc {
namespace {

constexpr wchar_t invalidBytes = firstCharacter("\x80").code - 0x80;

/// For a character that the C library does not know, as where C.UTF-8 is not installed.
int guessWidth(wchar_t code) {
  struct Block {
    wchar_t first, last;
    int width;
  };
  static constexpr Block blocks[] = {
      {0x0300, 0x036F, 0},   {0x1100, 0x115F, 2},   {0x200B, 0x200F, 0},   {0x2E80, 0xA4CF, 2},
      {0xAC00, 0xD7A3, 2},   {0xF900, 0xFAFF, 2},   {0xFE00, 0xFE0F, 0},   {0xFF01, 0xFF60, 2},
      {0x1F300, 0x1F6FF, 2}, {0x1F900, 0x1FAFF, 2}, {0x20000, 0x3FFFD, 2},
  };
  for (Block block : blocks)
    if (block.first <= code && code <= block.last)
      return block.width;
  return 1;
}

} // namespace

std::wstring widen(std::string_view text) {
  std::wstring wide;
  while (!text.empty()) {
    Character character = firstCharacter(text);
    wide += static_cast<wchar_t>(character.code);
    text.remove_prefix(character.size);
  }
  return wide;
}

std::string narrow(std::wstring_view text) {
  std::string bytes;
  for (wchar_t code : text) {
    int more = code < 0x80 || code >= invalidBytes ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr int leads[] = {0, 0xC0, 0xE0, 0xF0};
    bytes += static_cast<char>(leads[more] | code >> 6 * more);
    while (more-- > 0)
      bytes += static_cast<char>(0x80 | (code >> 6 * more & 0x3F));
  }
  return bytes;
}

Glyph glyphOf(wchar_t code) {
  if (code < ' ' || code == 0x7F)
    return {{'^', static_cast<char>(code ^ 0x40)}, 2};
  if (code >= invalidBytes || (0x80 <= code && code < 0xA0)) {
    constexpr std::string_view digits = "0123456789abcdef";
    return {{'\\', 'x', digits[code >> 4 & 15], digits[code & 15]}, 4};
  }
  int width = wcwidth(code);
  return {narrow({&code, 1}), width < 0 ? guessWidth(code) : width};
}

Glyph glyphsOf(std::string_view text) {
  Glyph all{};
  for (wchar_t code : widen(text)) {
    Glyph glyph = glyphOf(code);
    all.bytes += glyph.bytes;
    all.width += glyph.width;
  }
  return all;
}

std::size_t escapeSize(std::string_view text) {
  if (text.size() < 2 || text[0] != '\033')
    return 0;
  std::size_t last = 1;
  if (text[1] == ']') {
    // A window title or a link, up to BEL or ESC \.
    last = std::min(text.find_first_of("\a\033", 1), text.size() - 1);
    last += text[last] == '\033';
  } else {
    char lowestFinal = text[1] == '[' ? '@' : '0';
    for (last += text[1] == '['; last < text.size() && text[last] < lowestFinal;)
      ++last;
  }
  return std::min(last, text.size() - 1) + 1;
}

UnicodeScope::UnicodeScope() {
  // If it is not installed this is null, which leaves the locale as it is.
  static locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  outer_ = uselocale(unicode);
}

} // namespace rc
