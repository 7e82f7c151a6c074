// An expression as it was read, in terms that are the same for every syntax.
#pragma once

#include "runtime/regex/character_set.h"
#include "runtime/regex/subject.h"

#include <optional>
#include <vector>

namespace rc::regex {

/// An anchor is its truth table: a bit for each pair of sides that a position may have.
namespace anchor {

constexpr std::uint32_t bit(Side before, Side after) {
  return 1U << (static_cast<int>(before) * 4 + static_cast<int>(after));
}

inline constexpr std::uint32_t textStart = 0x000F;
inline constexpr std::uint32_t lineStart = 0x00FF;
inline constexpr std::uint32_t afterWord = 0x0F00;
inline constexpr std::uint32_t textEnd = 0x1111;
inline constexpr std::uint32_t lineEnd = 0x3333;
inline constexpr std::uint32_t beforeWord = 0x4444;
inline constexpr std::uint32_t anywhere = 0xFFFF;
inline constexpr std::uint32_t wordStart = beforeWord & ~afterWord;
inline constexpr std::uint32_t wordEnd = afterWord & ~beforeWord;
inline constexpr std::uint32_t wordEdge = wordStart | wordEnd;

} // namespace anchor

struct Node {
  enum class Kind : std::uint8_t { Sequence, Choice, Repeat, Group, Character, Set, Anchor };
  static constexpr int unbounded = -1;

  Kind kind = Kind::Sequence;
  /// A group's number, a character's code, a set's index or an anchor's table.
  std::uint32_t value = 0;
  int least = 1;
  int most = 1;
  /// A repeat and a group have one.
  std::vector<Node> children;

  bool matchesEmpty() const;
  /// Whether it surely matches only at the start of the text.
  bool isAnchored() const;
  /// Whether `test` holds for this node or one below it.
  template <class Test> bool any(Test test) const {
    return test(*this) ||
           std::ranges::any_of(children, [&](const Node& child) { return child.any(test); });
  }
  bool has(Kind wanted) const {
    return any([=](const Node& node) { return node.kind == wanted; });
  }
};

struct Tree {
  static std::optional<Tree> parse(std::string_view text, Options options);

  Options options;
  Node root;
  std::vector<CharacterSet> sets;
  /// How many of the sets were written in brackets.
  int brackets = 0;
  Traits traits;
};

/// Notes in the traits where the shape of the tree might make the real program answer otherwise.
void findDisputes(Tree& tree);

} // namespace rc::regex
