#include "runtime/awk/run/characters.h"

#include "frontend/characters.h"

#include <cwctype>

namespace rc::awk {

Characters::~Characters() {
  if (locale_ && *locale_)
    freelocale(*locale_);
}

bool Characters::areWide() {
  if (!locale_)
    locale_ = mayBeWide() ? newlocale(LC_CTYPE_MASK, name_.c_str(), nullptr) : nullptr;
  return *locale_ != nullptr;
}

void Characters::writeInCase(Buffer& out, std::string_view text, bool upper) const {
  const locale_t locale = locale_.value_or(nullptr);
  while (!text.empty()) {
    const Character character = firstCharacter(text);
    const wint_t code = character.isScalar() ? character.code : U'\uFFFD';
    writeCharacter(out, upper ? towupper_l(code, locale) : towlower_l(code, locale));
    text.remove_prefix(character.size);
  }
}

std::size_t countCharacters(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count)
    text.remove_prefix(firstCharacter(text).size);
  return count;
}

std::size_t sizeOfCharacters(std::string_view text, std::size_t count) {
  std::size_t size = 0;
  for (; count > 0 && size < text.size(); --count)
    size += firstCharacter(text.substr(size)).size;
  return size;
}

void writeCharacter(Buffer& out, char32_t code) {
  const int followers = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  constexpr unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
  out.add(static_cast<char>(leads[followers] | code >> 6 * followers));
  for (int follower = followers; follower-- > 0;)
    out.add(static_cast<char>(0x80 | (code >> 6 * follower & 0x3F)));
}

} // namespace rc::awk
