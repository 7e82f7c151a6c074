// The shapes of expression on which the real programs' matchers stray from the rules. Each was
// found by comparing with them.
#include "runtime/regex/ambiguity.h"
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

bool isLoop(const Node& node) { return node.kind == Kind::Repeat && node.most == Node::unbounded; }

bool isTextEnd(const Node& node) {
  return node.kind == Kind::Anchor && node.value == anchor::textEnd;
}

bool variesInLength(const Node& node) {
  return node.any([](const Node& part) {
    return part.kind == Kind::Choice || (part.kind == Kind::Repeat && part.least != part.most);
  });
}

/// As `.*` and `(.)+` do.
bool repeatsDot(const Tree& tree, const Node& node) {
  return isLoop(node) && node.children[0].any([&](const Node& part) {
    return part.kind == Kind::Set && tree.sets[part.value].narrow().all();
  });
}

/// Whether the first match that mawk tries is the best, since it starts first and takes the rest
/// of the text, as with `[0-9]+.*` and `.*a.*`.
bool takesRestAtOnce(const Tree& tree) {
  const auto takesAll = [&](const Node& node) {
    return repeatsDot(tree, node) && node.least == 0 && node.children[0].kind == Kind::Set;
  };
  std::span parts = tree.root.children;
  if (tree.root.kind != Kind::Sequence || parts.size() < 2)
    return false;
  const bool endsText = isTextEnd(parts.back());
  if (endsText)
    parts = parts.first(parts.size() - 1);
  const Node& first = parts.front();
  if (parts.size() > 1 && takesAll(first) && takesAll(parts.back()))
    return std::ranges::none_of(parts.subspan(1, parts.size() - 2), variesInLength);
  const Node& atom = first.kind == Kind::Repeat && first.least > 0 ? first.children[0] : first;
  return (endsText || takesAll(parts.back())) && !variesInLength(atom);
}

/// mawk ends its search when it comes on its best match so far by a second way. So it misses the
/// longest match of `a|a|ab`, and the leftmost of `b|b|a`.
bool mayStopMawkEarly(const Tree& tree) {
  return variesInLength(tree.root) &&
         (tree.root.any(repeatsEmpty) || (!takesRestAtOnce(tree) && mayBeAmbiguous(tree)));
}

/// The newer mawk overlooks `.+$` once another way has matched, as in `b|b.+$`.
bool mayOverlookRest(const Tree& tree) {
  const auto holdsRest = [&](const Node& branch) {
    return branch.any([&](const Node& part) { return repeatsDot(tree, part); });
  };
  return tree.root.any(isTextEnd) && tree.root.any([&](const Node& node) {
    return (node.kind == Kind::Choice || node.kind == Kind::Repeat) &&
           std::ranges::any_of(node.children, holdsRest);
  });
}

/// The older mawk takes `(a*b+)*` for `a*b+`, as if what starts and ends so were a repeat already.
bool looksRepeated(const Node& node) {
  if (!isLoop(node))
    return false;
  const auto isRow = [](const Node* part) {
    return (part->kind == Kind::Sequence || part->kind == Kind::Group) && !part->children.empty();
  };
  const Node* first = &node.children.front();
  const Node* last = first;
  while (isRow(first))
    first = &first->children.front();
  while (isRow(last))
    last = &last->children.back();
  return isLoop(*first) && first->least == 0 && isLoop(*last);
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
  if (syntax == Syntax::OldMawk && root.any(looksRepeated))
    traits.isDisputed = true;
  if (syntax == Syntax::OldMawk || syntax == Syntax::NewMawk)
    traits.hasDisputedExtent =
        mayStopMawkEarly(tree) || (syntax == Syntax::NewMawk && mayOverlookRest(tree));
  if (traits.groups > 0)
    traits.hasDisputedGroups =
        root.any(repeatsEmpty) || (!isPlan9(syntax) && dividesOddlyInGlibc(root));
}

} // namespace rc::regex
