#include "runtime/text/byte_set.h"

#include <bit>

namespace rc {

std::optional<ByteSet> ByteSet::named(std::string_view name) {
  using namespace std::string_view_literals;
  struct Class {
    std::string_view name;
    std::string_view ranges; // Pairs of first and last members.
  };
  static constexpr Class classes[] = {
      {"alnum", "09AZaz"},   {"alpha", "AZaz"},   {"blank", "\t\t  "}, {"cntrl", "\0\37\177\177"sv},
      {"digit", "09"},       {"graph", "!~"},     {"lower", "az"},     {"print", " ~"},
      {"punct", "!/:@[`{~"}, {"space", "\t\r  "}, {"upper", "AZ"},     {"xdigit", "09AFaf"},
  };
  for (const Class& candidate : classes) {
    if (candidate.name != name)
      continue;
    ByteSet set;
    for (std::size_t index = 0; index < candidate.ranges.size(); index += 2)
      set.add(candidate.ranges[index], candidate.ranges[index + 1]);
    return set;
  }
  return std::nullopt;
}

void ByteSet::add(unsigned char low, unsigned char high) {
  for (unsigned byte = low; byte <= high; ++byte)
    add(byte);
}

void ByteSet::add(const ByteSet& other) {
  for (std::size_t index = 0; index < words_.size(); ++index)
    words_[index] |= other.words_[index];
}

void ByteSet::addOtherCase() {
  for (char upper = 'A', lower = 'a'; upper <= 'Z'; ++upper, ++lower) {
    if (has(upper) || has(lower)) {
      add(upper);
      add(lower);
    }
  }
}

void ByteSet::invert() {
  for (std::uint64_t& word : words_)
    word = ~word;
}

std::optional<char> ByteSet::only() const {
  std::optional<char> member;
  for (std::size_t index = 0; index < words_.size(); ++index) {
    if (words_[index] == 0)
      continue;
    if (member || !std::has_single_bit(words_[index]))
      return std::nullopt;
    member = static_cast<char>(index * 64 + std::countr_zero(words_[index]));
  }
  return member;
}

} // namespace rc
