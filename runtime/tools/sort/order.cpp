#include "runtime/tools/sort/order.h"

#include "runtime/text/text.h"
#include "runtime/tools/support/lines.h"

#include <algorithm>

namespace rc::tools {
namespace {

bool isWholeLine(const SortKey& key) {
  return !key.numeric && !key.foldsCase && !key.end && key.begin.fields == 0 &&
         key.begin.characters == 0 && !key.begin.skipsBlanks;
}

/// The offset of `position` in `line`, or the line's size.
std::size_t locate(const SortOrder& order, std::string_view line, const Position& position,
                   bool endsKey) {
  std::string_view rest = line;
  if (!order.separator) {
    rest = afterFields(line, position.fields);
  } else if (position.fields > 0) {
    std::size_t after = 0;
    for (std::size_t field = 0; field < position.fields; ++field) {
      const std::size_t found = line.find(*order.separator, after);
      if (found == std::string_view::npos)
        return line.size();
      after = found + 1;
    }
    // A key stops short of the separator. In Plan 9 its last characters count from there too.
    rest.remove_prefix(after - (endsKey && (order.plan9 || position.characters == 0)));
  }
  if (position.skipsBlanks && (order.plan9 || !endsKey || position.characters > 0))
    rest = afterBlanks(rest);
  for (std::size_t count = position.characters; count > 0 && !rest.empty(); --count)
    rest.remove_prefix(order.plan9 ? std::max<std::size_t>(characterLength(rest), 1) : 1);
  return line.size() - rest.size();
}

void invertFrom(std::size_t start, std::string& bytes) {
  for (char& byte : std::span(bytes).subspan(start))
    byte = static_cast<char>(~byte);
}

/// Plan 9 folds the accented letters of Latin-1 too. Gives 0 for any other character.
char unaccented(std::string_view text) {
  if (text.size() < 2 || text[0] != '\xc3' || (text[1] & 0xc0) != 0x80)
    return '\0';
  return "AAAAAAACEEEEIIIIDNOOOOO\0OUUUUY\0"[text[1] & 0x1f];
}

/// A 0 ends the key, so that it sorts before its extensions. The bytes 0 and 1 make way for it.
void encodeText(std::string_view text, bool foldsCase, bool plan9, std::string& bytes) {
  const bool foldsAccents = foldsCase && plan9 && !isAscii(text);
  const std::size_t start = bytes.size();
  if (!foldsAccents && !contains(text, '\0') && !contains(text, '\1')) {
    bytes += text;
  } else {
    while (!text.empty()) {
      const char letter = foldsAccents ? unaccented(text) : '\0';
      const bool isLow = text[0] == '\0' || text[0] == '\1';
      if (isLow)
        bytes += '\1';
      bytes += letter ? letter : static_cast<char>(text[0] + isLow);
      text.remove_prefix(letter ? 2 : 1);
    }
  }
  if (foldsCase)
    for (char& byte : std::span(bytes).subspan(start))
      byte = upperCase(byte);
  bytes += '\0';
}

std::string_view takeDigits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::find_if_not(text.begin(), text.end(), isDigit));
  text.remove_prefix(digits.size());
  return digits;
}

/// One byte for the usual ones.
void encodeExponent(std::int64_t exponent, std::string& bytes) {
  const std::int64_t first = std::clamp<std::int64_t>(exponent + 128, 0, 255);
  bytes += static_cast<char>(first);
  for (int shift = 32; shift >= 0 && (first == 0 || first == 255); shift -= 8)
    bytes += static_cast<char>(exponent >> shift);
}

/// The sign, the place of the point, and the significant digits: exact at any length.
void encodeNumber(std::string_view text, bool plan9, std::string& bytes) {
  text = afterBlanks(text);
  const bool negative = consume(text, "-");
  if (plan9 && (negative || consume(text, "+")))
    text = afterBlanks(text);
  std::string_view whole = takeDigits(text);
  std::string_view fraction = consume(text, ".") ? takeDigits(text) : "";
  while (consume(whole, "0")) {
  }
  std::int64_t exponent = std::ssize(whole);
  while (whole.empty() && consume(fraction, "0"))
    --exponent;
  if (whole.empty() && fraction.empty()) {
    bytes += '0';
    return;
  }
  bytes += negative ? '-' : '1';
  const std::size_t start = bytes.size();
  encodeExponent(exponent, bytes);
  (bytes += whole) += fraction;
  while (bytes.back() == '0')
    bytes.pop_back();
  bytes += '\0';
  if (negative)
    invertFrom(start, bytes);
}

} // namespace

bool SortOrder::isPlain() const { return isWholeLine(keys.front()); }

bool SortOrder::mayTie() const { return std::none_of(keys.begin(), keys.end(), isWholeLine); }

void SortOrder::encode(std::string_view line, std::string& bytes) const {
  for (const SortKey& key : keys) {
    const std::size_t begin = locate(*this, line, key.begin, false);
    const std::size_t end = key.end ? locate(*this, line, *key.end, true) : line.size();
    const std::string_view text = line.substr(begin, std::max(begin, end) - begin);
    const std::size_t start = bytes.size();
    if (key.numeric)
      encodeNumber(text, plan9, bytes);
    else
      encodeText(text, key.foldsCase, plan9, bytes);
    if (key.reversed)
      invertFrom(start, bytes);
  }
}

} // namespace rc::tools
