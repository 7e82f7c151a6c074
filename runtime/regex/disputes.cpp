// The shapes of expression on which the real programs' matchers stray from the rules. Each was
// found by comparing with them.
#include "runtime/regex/tree.h"

#include <array>
#include <span>

namespace rc::regex {
namespace {

using Kind = Node::Kind;

// Plan 9's library has fixed tables.
constexpr int mostPlan9Brackets = 16;
constexpr int mostPlan9Choices = 12;
constexpr int mostPlan9Threads = 44;
constexpr int mostPlan9Groups = 15;

bool isEmpty(const Node& node) { return node.kind == Kind::Sequence && node.children.empty(); }

bool hasEmptyPart(const Node& node) { return std::ranges::any_of(node.children, isEmpty); }

bool repeatsAnchor(const Node& node) { return node.kind == Kind::Repeat && node.has(Kind::Anchor); }

bool repeatsEmpty(const Node& node) {
  return node.kind == Kind::Repeat && node.children[0].matchesEmpty();
}

/// glibc prefers more rounds of `(...){1,3}` to longer ones.
bool countsRounds(const Node& node) {
  return node.kind == Kind::Repeat && node.most > 1 && !node.children[0].children.empty();
}

/// glibc prefers a way that does not end in an anchor.
bool choosesAnchor(const Node& node) {
  return node.kind == Kind::Choice && node.any([](const Node& part) {
    return part.kind == Kind::Anchor && part.value != anchor::textStart;
  });
}

/// glibc lets `^` and `$` match beside a newline that is part of the match.
bool anchorsAtNewline(const Tree& tree, const Node& node, bool before, bool after) {
  if (node.kind == Kind::Anchor)
    return node.value == anchor::textStart ? before : node.value == anchor::textEnd && after;
  const auto takesNewline = [&](const Node& child) {
    return node.kind == Kind::Sequence && child.any([&](const Node& part) {
      return part.kind == Kind::Set ? tree.sets[part.value].has('\n')
                                    : part.kind == Kind::Character && part.value == '\n';
    });
  };
  const std::span children = node.children;
  for (std::size_t index = 0; index < children.size(); ++index)
    if (children[index].has(Kind::Anchor) &&
        anchorsAtNewline(tree, children[index],
                         before || std::ranges::any_of(children.first(index), takesNewline),
                         after || std::ranges::any_of(children.subspan(index + 1), takesNewline)))
      return true;
  return false;
}

bool isInsideWord(const Node& node) {
  return node.kind == Kind::Anchor && node.value == (anchor::anywhere & ~anchor::wordEdge);
}

bool strayInGlibc(const Tree& tree) {
  const Node& root = tree.root;
  return root.any(repeatsAnchor) || (root.any(isInsideWord) && root.has(Kind::Repeat)) ||
         (tree.options.syntax > Syntax::GrepExtended && anchorsAtNewline(tree, root, false, false));
}

bool isWordAnchor(const Node& node) {
  return node.kind == Kind::Anchor && node.value != anchor::textStart &&
         node.value != anchor::textEnd;
}

bool dividesOddlyInGlibc(const Node& root) {
  return root.any([](const Node& node) {
    return hasEmptyPart(node) || countsRounds(node) || choosesAnchor(node) ||
           (node.kind == Kind::Group && node.any(isWordAnchor));
  });
}

/// Adds up `weigh` over a node and all below it.
template <class Weigh> int total(const Node& node, Weigh weigh) {
  int sum = weigh(node);
  for (const Node& child : node.children)
    sum += total(child, weigh);
  return sum;
}

/// Plan 9's library misses matches when it has some 50 threads to follow at once. Only the atoms
/// that take the current character, and the choices that they lead to, can be among them.
bool crowdsPlan9(const Tree& tree) {
  const int choices = total(tree.root, [](const Node& node) {
    return node.kind == Kind::Choice ? static_cast<int>(node.children.size()) - 1
                                     : int{node.kind == Kind::Repeat};
  });
  std::array<int, 256> alike{};
  total(tree.root, [&](const Node& node) {
    return node.kind == Kind::Character ? ++alike[node.value % alike.size()] : 0;
  });
  const int threads = std::ranges::max(alike) + static_cast<int>(tree.sets.size()) + 2 * choices;
  return choices > mostPlan9Choices || threads > mostPlan9Threads;
}

/// Plan 9's grep reads each end of a line as a character, which only one anchor can take.
bool hasInnerAnchor(const Node& node, bool isFirst, bool isLast) {
  if (node.kind == Kind::Anchor)
    return node.value == anchor::lineStart ? !isFirst : !isLast;
  const bool isRow = node.kind == Kind::Sequence;
  return std::ranges::any_of(node.children, [&](const Node& child) {
    return hasInnerAnchor(child, isFirst && (!isRow || &child == &node.children.front()),
                          isLast && (!isRow || &child == &node.children.back()));
  });
}

bool strayInPlan9(const Tree& tree) {
  const Node& root = tree.root;
  if (tree.options.syntax == Syntax::Plan9Grep)
    return isEmpty(root) || root.any(repeatsAnchor) || hasInnerAnchor(root, true, true);
  if (tree.brackets > mostPlan9Brackets || tree.traits.groups > mostPlan9Groups)
    return true;
  return tree.options.syntax == Syntax::Plan9Sed && (root.any(repeatsEmpty) || crowdsPlan9(tree));
}

enum class Reach : std::uint8_t { First, All };

/// The bytes that a node could take.
std::bitset<256> bytesOf(const Tree& tree, const Node& node, Reach reach) {
  std::bitset<256> bytes;
  if (node.kind == Kind::Character)
    bytes.set(node.value % bytes.size());
  if (node.kind == Kind::Set)
    bytes = tree.sets[node.value].narrow();
  for (const Node& child : node.children) {
    bytes |= bytesOf(tree, child, reach);
    if (reach == Reach::First && node.kind == Kind::Sequence && !child.matchesEmpty())
      break;
  }
  return bytes;
}

bool variesInLength(const Node& node) {
  return node.any([](const Node& part) {
    return part.kind == Kind::Choice || (part.kind == Kind::Repeat && part.least != part.most);
  });
}

/// mawk may miss the leftmost or the longest match if a part of varying length could take over
/// bytes from an earlier one, and from all that is between them, as in `.*a+` and `.*b?a`.
bool hasRivals(const Tree& tree, const Node& row) {
  const std::span parts = row.children;
  for (std::size_t later = 1; row.kind == Kind::Sequence && later < parts.size(); ++later) {
    if (!variesInLength(parts[later]))
      continue;
    const std::bitset<256> bytes = bytesOf(tree, parts[later], Reach::First);
    // A final `.*` takes all that is left, whatever came before.
    if (bytes.all() && later + 1 == parts.size() && parts[later].most == Node::unbounded &&
        &row == &tree.root)
      continue;
    for (std::size_t earlier = later; earlier-- > 0;) {
      const bool overlaps = (bytesOf(tree, parts[earlier], Reach::All) & bytes).any();
      if (overlaps && variesInLength(parts[earlier]))
        return true;
      if (!overlaps && !parts[earlier].matchesEmpty())
        break;
    }
  }
  return false;
}

/// It may also prefer the wrong alternative if one starts with an optional part, as in `a|.?b`.
/// Anchors keep it right in `^ *| *$`.
bool choosesLoosely(const Node& node) {
  const auto startsLoosely = [](const Node& branch) {
    const Node& first =
        branch.kind == Kind::Sequence && !isEmpty(branch) ? branch.children.front() : branch;
    return first.kind != Kind::Anchor && first.matchesEmpty();
  };
  const auto hasAnchor = [](const Node& branch) { return branch.has(Kind::Anchor); };
  return node.kind == Kind::Choice && std::ranges::any_of(node.children, startsLoosely) &&
         !std::ranges::all_of(node.children, hasAnchor);
}

} // namespace

void findDisputes(Tree& tree) {
  const Syntax syntax = tree.options.syntax;
  const Node& root = tree.root;
  Traits& traits = tree.traits;
  if (syntax >= Syntax::Awk && root.any(hasEmptyPart))
    traits.isDisputed = true;
  if (isPlan9(syntax) ? strayInPlan9(tree) : strayInGlibc(tree))
    traits.isDisputed = true;
  if (syntax == Syntax::OldMawk || syntax == Syntax::NewMawk)
    traits.hasDisputedExtent = root.any([&](const Node& node) {
      return hasRivals(tree, node) || repeatsEmpty(node) || choosesLoosely(node);
    });
  if (traits.groups > 0)
    traits.hasDisputedGroups =
        root.any(repeatsEmpty) || (!isPlan9(syntax) && dividesOddlyInGlibc(root));
}

} // namespace rc::regex
