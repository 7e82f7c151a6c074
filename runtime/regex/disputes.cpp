// The shapes of expression on which the real programs' matchers stray from the rules. Each was
// found by comparing with them.
#include "runtime/regex/tree.h"

#include <span>

namespace rc::regex {
namespace {

using Kind = Node::Kind;

/// Plan 9's library has fixed tables.
constexpr std::size_t mostPlan9Brackets = 16;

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

} // namespace

void findDisputes(Tree& tree) {
  const Syntax syntax = tree.options.syntax;
  const Node& root = tree.root;
  Traits& traits = tree.traits;
  if (syntax >= Syntax::Awk && root.any(hasEmptyPart))
    traits.isDisputed = true;
  if (isPlan9(syntax) ? tree.sets.size() > mostPlan9Brackets : strayInGlibc(tree))
    traits.isDisputed = true;
  traits.hasDisputedGroups = traits.groups > 0 && root.any([](const Node& node) {
    return repeatsEmpty(node) || hasEmptyPart(node) || countsRounds(node) || choosesAnchor(node);
  });
}

} // namespace rc::regex
