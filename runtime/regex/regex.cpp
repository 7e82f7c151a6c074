// Chooses the cheapest machine for each question.
#include "runtime/regex/regex.h"

#include "runtime/regex/dfa.h"
#include "runtime/regex/groups.h"
#include "runtime/regex/literal.h"
#include "runtime/text/cache.h"

#include <utility>

namespace rc::regex {
namespace {

/// Most searches succeed at one of the first places where a match could start.
constexpr int mostGuesses = 4;

/// Adds the bytes that can start a match of `node`.
void addOpeners(const Tree& tree, const Node& node, std::bitset<256>& bytes) {
  const bool byBytes = tree.options.encoding == Encoding::Bytes;
  bool isWide = false;
  if (node.kind == Node::Kind::Set) {
    bytes |= tree.sets[node.value].narrow();
    isWide = !byBytes && !tree.sets[node.value].isAscii();
  } else if (node.kind == Node::Kind::Character) {
    isWide = !byBytes && node.value >= 0x80;
    if (!isWide)
      bytes[node.value] = bytes[node.value ^ (tree.options.ignoreCase ? 0x20 : 0)] = true;
  }
  if (isWide)
    bytes |= ~std::bitset<256>() << 0x80;
  for (const Node& child : node.children) {
    addOpeners(tree, child, bytes);
    if (node.kind == Node::Kind::Sequence && !child.matchesEmpty())
      break;
  }
}

Span lineAround(std::string_view lines, std::size_t at) {
  return {lastNewline(lines.substr(0, at)) + 1, std::min(lines.find('\n', at), lines.size())};
}

class Engine final : public Regex {
public:
  explicit Engine(Tree tree)
      : Regex(tree.traits), tree_(std::move(tree)), literal_(tree_),
        isAnchored_(tree_.root.isAnchored()) {
    if (traits().matchesEmpty)
      openers_.set();
    else
      addOpeners(tree_, tree_.root, openers_);
  }

  bool matches(std::string_view text, Poll poll) const override {
    const std::size_t at = firstCandidate(text, 0);
    if (at == nowhere || literal_.isWhole())
      return at != nowhere;
    return forward().firstEnd(text, at, Dfa::Start::Anywhere, poll) != nowhere;
  }

  Span search(const Subject& subject, Poll poll) const override {
    const std::string_view text = subject.text;
    std::size_t at = firstCandidate(text, subject.from);
    if (at != nowhere && literal_.isWhole())
      return {at, at + literal_.size()};
    for (int guesses = 0; at != nowhere && guesses < mostGuesses; ++guesses) {
      if (const std::size_t end = forward().lastEnd(subject, at, Dfa::Start::Here, poll);
          end != nowhere)
        return {at, end};
      if (isAnchored_ || at == text.size())
        return {};
      at = nextCandidate(text, at + decode(text.substr(at), tree_.options.encoding).size);
    }
    const std::size_t end =
        at == nowhere ? nowhere : forward().lastEnd(subject, at, Dfa::Start::Anywhere, poll);
    if (end == nowhere)
      return {};
    if (!backward_)
      backward_ = std::make_unique<Dfa>(tree_, Direction::Backward);
    return {backward_->firstStart(subject, end, poll), end};
  }

  void divide(const Subject& subject, std::span<Span> spans, Poll poll) const override {
    if (isPlan9(tree_.options.syntax) && !traits().hasDisputedGroups)
      return divideAsPlan9(forward().program(), subject, spans, poll);
    if (!divider_)
      divider_ = std::make_unique<Divider>(forward().program());
    divider_->divide(subject, spans, poll);
  }

  Span findLine(std::string_view lines, Poll poll) const override {
    if (lines.empty() || literal_.spansLines())
      return {};
    if (lines.ends_with('\n'))
      lines.remove_suffix(1);
    if (literal_.empty()) {
      const std::size_t end = forward().firstEnd(lines, 0, Dfa::Start::AnyLine, poll);
      return end == nowhere ? Span{} : lineAround(lines, end);
    }
    for (std::size_t at = 0; (at = literal_.find(lines, at)) != nowhere;) {
      const Span line = lineAround(lines, at);
      const std::size_t from = literal_.isPrefix() ? at - line.begin : 0;
      if (literal_.isWhole() ||
          forward().firstEnd(line.in(lines), from, Dfa::Start::Anywhere, poll) != nowhere)
        return line;
      at = line.end;
    }
    return {};
  }

private:
  /// The first place where a match might start, or `nowhere` if there is surely none.
  std::size_t firstCandidate(std::string_view text, std::size_t from) const {
    if (isAnchored_)
      return from == text.size() || opens(text[from]) ? from : nowhere;
    if (!literal_.empty() && !literal_.isPrefix() && literal_.find(text, from) == nowhere)
      return nowhere;
    return nextCandidate(text, from);
  }

  std::size_t nextCandidate(std::string_view text, std::size_t from) const {
    if (literal_.isPrefix())
      return literal_.find(text, from);
    while (from < text.size() && !opens(text[from]))
      ++from;
    return from < text.size() || traits().matchesEmpty ? from : nowhere;
  }

  bool opens(char byte) const { return openers_[static_cast<unsigned char>(byte)]; }

  Dfa& forward() const {
    if (!forward_) [[unlikely]]
      forward_ = std::make_unique<Dfa>(tree_, Direction::Forward);
    return *forward_;
  }

  Tree tree_;
  Literal literal_;
  bool isAnchored_;
  std::bitset<256> openers_;
  mutable std::unique_ptr<Dfa> forward_;
  mutable std::unique_ptr<Dfa> backward_;
  mutable std::unique_ptr<Divider> divider_;
};

} // namespace

std::shared_ptr<const Regex> Regex::parse(std::string_view text, Options options) {
  auto tree = Tree::parse(text, options);
  return tree ? std::make_shared<Engine>(std::move(*tree)) : nullptr;
}

std::shared_ptr<const Regex> Regex::cached(std::string_view text, Options options) {
  static Cache<Regex> cache;
  return cache.get(text, options.key(), [&] { return parse(text, options); });
}

} // namespace rc::regex
