// The patterns that a program has as literals. One that is used often is compiled to a table.
#pragma once

#include "runtime/value/list.h"

#include <cstdint>
#include <memory>
#include <optional>

namespace rc::script {

class LiteralPattern {
public:
  explicit LiteralPattern(std::string_view text);

  const char* address() const { return address_; }
  const List& marked() const { return marked_; }
  /// For `matchesLiteral`, into which it is inlined.
  inline bool matches(const Word& subject);

private:
  using Items = std::uint64_t;

  void compile();
  [[gnu::noinline]] bool matchSlowly(const Word& subject);
  /// No answer if it would depend on a byte that is not ASCII.
  std::optional<bool> matchAscii(std::string_view subject) const;

  const char* address_;
  List marked_;
  Size uses_ = 0;

  /// Bit i of element c says that item i accepts the character c. Stars are not items.
  std::unique_ptr<Items[]> accepting_;
  /// The items that a star follows.
  Items beforeStar_ = 0;
  Size items_ = 0;
  /// How many items come before the first star, and after the last.
  Size prefix_ = 0;
  Size suffix_ = 0;
  bool hasStar_ = false;
  /// The item after the first star, if that is one ASCII character.
  unsigned char opener_ = 0;
};

/// Finds them by the address of their text. One may give way to another at any look-up.
class LiteralPatterns {
public:
  LiteralPattern& operator[](std::string_view text) {
    auto& slot = slots_[reinterpret_cast<std::uintptr_t>(text.data()) % size];
    if (!slot || slot->address() != text.data()) [[unlikely]]
      replace(slot, text);
    return *slot;
  }

private:
  [[gnu::noinline]] static void replace(std::unique_ptr<LiteralPattern>& slot,
                                        std::string_view text);

  /// Literals lie side by side, so those of one loop get different slots.
  static constexpr Size size = 1024;
  std::unique_ptr<LiteralPattern> slots_[size];
};

} // namespace rc::script
