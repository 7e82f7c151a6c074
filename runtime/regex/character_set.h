// Sets of characters, for bracket expressions.
#pragma once

#include <bitset>
#include <vector>

namespace rc::regex {

/// A set of bytes or of code points.
class CharacterSet {
public:
  /// Codes below this are kept as bits.
  static constexpr char32_t firstWide = 256;
  /// Above all of Unicode, and above the codes that `firstCharacter` gives to invalid bytes.
  static constexpr char32_t limit = 0x200100;

  bool has(char32_t code) const { return code < firstWide ? narrow_[code] : hasWide(code); }
  void add(char32_t code) { add(code, code); }
  void add(char32_t first, char32_t last);
  void addOtherCase();
  void invert();

  const std::bitset<firstWide>& narrow() const { return narrow_; }
  /// The wide codes at which membership changes, in order.
  const std::vector<char32_t>& edges() const { return edges_; }
  bool isAscii() const { return edges_.empty() && (narrow_ >> 128).none(); }

private:
  bool hasWide(char32_t code) const;

  std::bitset<firstWide> narrow_;
  std::vector<char32_t> edges_;
};

} // namespace rc::regex
