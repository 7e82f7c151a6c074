// Characters for gawk in a UTF-8 locale. Everywhere else they are bytes.
#pragma once

#include "runtime/awk/run/heap.h"

#include <clocale>
#include <optional>
#include <string>

namespace rc::awk {

class Characters {
public:
  /// `locale` is empty unless it is the name of a UTF-8 one.
  explicit Characters(std::string_view locale) : name_(locale) {}
  Characters(const Characters&) = delete;
  ~Characters();

  bool mayBeWide() const { return !name_.empty(); }
  /// Whether the locale is installed. Only the C library can tell, and it is slow to.
  bool areWide();

  /// Needs `areWide`.
  void writeInCase(Buffer& out, std::string_view text, bool upper) const;

private:
  std::string name_;
  std::optional<locale_t> locale_;
};

std::size_t countCharacters(std::string_view text);
/// The size of the first `count` characters, or of all if there are fewer.
std::size_t sizeOfCharacters(std::string_view text, std::size_t count);
void writeCharacter(Buffer& out, char32_t code);

} // namespace rc::awk
