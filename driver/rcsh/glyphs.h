// Text as the editor holds it and as a terminal shows it. Both are UTF-8 whatever the locale.
#pragma once

#include <clocale>
#include <string>
#include <string_view>

namespace rc {

/// Any bytes survive the round trip, as `firstCharacter` gives the invalid ones codes.
std::wstring widen(std::string_view text);
std::string narrow(std::wstring_view text);

/// What takes up one place on the screen.
struct Glyph {
  std::string bytes;
  int width;
  /// Terminals differ on how far it moves the cursor.
  bool isDisputed = false;
};

/// A cluster is what a reader takes for one character: a letter with its accents, a flag, or joined
/// emoji. These give the bounds of the one that holds `text[index]`, or else the end of the text.
std::size_t clusterStart(std::wstring_view text, std::size_t index);
std::size_t clusterEnd(std::wstring_view text, std::size_t index);
/// Removes the first cluster of a text that is not empty.
std::wstring_view takeCluster(std::wstring_view& text);

/// A control character shows as `^C`, and an invalid byte as `\xff`.
Glyph glyphOf(std::wstring_view cluster);
/// The glyphs of a whole text, joined.
Glyph glyphsOf(std::string_view text);

/// The size of the escape sequence that starts `text`, or 0.
std::size_t escapeSize(std::string_view text);

/// Lets the C library classify all of Unicode for as long as it lives. The shell's tools need the
/// C locale back afterwards.
class UnicodeScope {
public:
  UnicodeScope();
  UnicodeScope(const UnicodeScope&) = delete;
  ~UnicodeScope() { uselocale(outer_); }

private:
  locale_t outer_;
};

} // namespace rc
