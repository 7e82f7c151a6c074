// The bytes that a match can start with, so that a search can pass over the others.
#pragma once

#include "runtime/regex/lanes.h"
#include "runtime/regex/tree.h"

#include <array>

namespace rc::regex {

class Openers {
public:
  explicit Openers(const Tree& tree);

  bool has(char byte) const { return bytes_[static_cast<unsigned char>(byte)]; }

  /// Where the next one is, or `nowhere`.
  std::size_t find(std::string_view text, std::size_t from) const {
    return from < text.size() && has(text[from]) ? from : findFurther(text, from);
  }

private:
  struct Range {
    Lanes first;
    Lanes width;
  };
  using Cover = std::array<Range, 3>;

  void add(const Tree& tree, const Node& node);
  std::size_t findFurther(std::string_view text, std::size_t from) const;
  Cover cover() const;

  std::bitset<256> bytes_;
  /// Ranges that hold all of the bytes, and as few others as may be.
  mutable std::optional<Cover> cover_;
};

} // namespace rc::regex
