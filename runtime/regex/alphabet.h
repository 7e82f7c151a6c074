// Sorts characters into classes that a program cannot tell apart, to keep its tables narrow.
#pragma once

#include "runtime/regex/program.h"

#include <array>

namespace rc::regex {

/// Each class is a range of codes, and is known by its column in a table. Two columns follow those.
class Alphabet {
public:
  explicit Alphabet(const Program& program);

  /// `undecoded()` if the byte is not a character by itself.
  std::uint32_t ofByte(char byte) const { return ofByte_[static_cast<unsigned char>(byte)]; }
  std::uint32_t ofCode(char32_t code) const {
    return std::ranges::upper_bound(firsts_, code) - firsts_.begin() - 1;
  }
  char32_t example(std::uint32_t column) const { return firsts_[column]; }

  std::uint32_t endOfText() const { return firsts_.size(); }
  std::uint32_t undecoded() const { return endOfText() + 1; }
  std::uint32_t width() const { return endOfText() + 2; }

  /// `Other`, if no anchor would see the difference.
  Side blur(Side side) const { return blurred_[static_cast<int>(side)]; }

private:
  std::vector<char32_t> firsts_;
  std::array<std::uint32_t, 256> ofByte_;
  std::array<Side, 4> blurred_;
};

} // namespace rc::regex
