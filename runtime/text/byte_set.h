// Sets of bytes, for `tr` and for bracket expressions.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace rc {

class ByteSet {
public:
  /// The members in the C locale of a POSIX class such as `alpha`.
  static std::optional<ByteSet> named(std::string_view name);

  bool has(unsigned char byte) const { return (words_[byte / 64] >> (byte % 64) & 1) != 0; }
  void add(unsigned char byte) { words_[byte / 64] |= std::uint64_t{1} << (byte % 64); }
  void add(unsigned char low, unsigned char high);
  void add(const ByteSet& other);
  void addOtherCase();
  void invert();

  bool operator==(const ByteSet&) const = default;
  bool hasHighBytes() const { return (words_[2] | words_[3]) != 0; }
  /// The member, if there is exactly one.
  std::optional<char> only() const;

private:
  std::array<std::uint64_t, 4> words_{};
};

} // namespace rc
