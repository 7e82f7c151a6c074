#include "driver/rcsh/glyphs.h"

#include "frontend/characters.h"

#include <algorithm>
#include <cwchar>
#include <utility>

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

int widthOf(wchar_t code) {
  int width = wcwidth(code);
  return width < 0 ? guessWidth(code) : width;
}

constexpr wchar_t joiner = 0x200D;

bool isSpelledOut(wchar_t code) {
  return code < ' ' || (0x7F <= code && code < 0xA0) || code >= invalidBytes;
}
bool isFlagHalf(wchar_t code) { return 0x1F1E6 <= code && code <= 0x1F1FF; }
bool isSkinTone(wchar_t code) { return 0x1F3FB <= code && code <= 0x1F3FF; }
bool isPictograph(wchar_t code) {
  return (0x2190 <= code && code <= 0x2BFF) || (0x1F000 <= code && code <= 0x1FAFF);
}

/// Whether `code` belongs to the cluster of the one before it.
bool continues(wchar_t previous, wchar_t code) {
  if (isSkinTone(code))
    return isPictograph(previous);
  return !isSpelledOut(code) && (widthOf(code) == 0 || (previous == joiner && isPictograph(code)));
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

std::wstring_view takeCluster(std::wstring_view& text) {
  std::size_t size = text.size() > 1 && isFlagHalf(text[0]) && isFlagHalf(text[1]) ? 2 : 1;
  while (size < text.size() && !isSpelledOut(text[0]) && continues(text[size - 1], text[size]))
    ++size;
  return std::exchange(text, text.substr(size)).substr(0, size);
}

std::size_t clusterStart(std::wstring_view text, std::size_t index) {
  for (std::wstring_view rest = text; !rest.empty();) {
    std::size_t start = text.size() - rest.size();
    if (start + takeCluster(rest).size() > index)
      return start;
  }
  return text.size();
}

std::size_t clusterEnd(std::wstring_view text, std::size_t index) {
  std::wstring_view rest = text.substr(clusterStart(text, index));
  if (!rest.empty())
    takeCluster(rest);
  return text.size() - rest.size();
}

Glyph glyphOf(std::wstring_view cluster) {
  if (wchar_t code = cluster[0]; code < ' ' || code == 0x7F) {
    return {{'^', static_cast<char>(code ^ 0x40)}, 2};
  } else if (isSpelledOut(code)) {
    constexpr std::string_view digits = "0123456789abcdef";
    return {{'\\', 'x', digits[code >> 4 & 15], digits[code & 15]}, 4};
  }
  // A terminal would join a last joiner to whatever is drawn next.
  cluster = cluster.substr(0, cluster.find_last_not_of(joiner) + 1);
  Glyph glyph{narrow(cluster), 0};
  bool isJoined = false;
  for (wchar_t code : cluster) {
    isJoined |= code == joiner;
    glyph.width += isJoined ? 0 : widthOf(code);
    glyph.isDisputed |= isJoined || isSkinTone(code);
  }
  return glyph;
}

Glyph glyphsOf(std::string_view text) {
  Glyph all{};
  const std::wstring wide = widen(text);
  for (std::wstring_view rest = wide; !rest.empty();) {
    Glyph glyph = glyphOf(takeCluster(rest));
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
