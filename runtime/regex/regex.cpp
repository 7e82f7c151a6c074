// Chooses the cheapest machine for each question.
#include "runtime/regex/regex.h"

#include "runtime/regex/dfa.h"
#include "runtime/regex/groups.h"
#include "runtime/regex/literal.h"
#include "runtime/regex/openers.h"
#include "runtime/text/cache.h"

#include <utility>

namespace rc::regex {
namespace {

/// Most searches succeed at one of the first places where a match could start.
constexpr int mostGuesses = 4;
/// The automaton reads this many bytes in the time that it takes to stop and start it.
constexpr std::size_t shortestLeap = 16;

Span lineAround(std::string_view lines, std::size_t at) {
  return {lastNewline(lines.substr(0, at)) + 1, std::min(lines.find('\n', at), lines.size())};
}

class Engine final : public Regex {
public:
  explicit Engine(Tree tree)
      : Regex(tree.traits), tree_(std::move(tree)), literal_(tree_), openers_(tree_),
        isAnchored_(tree_.root.isAnchored()) {}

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
    if (isPlan9(tree_.options.syntax) && traits().groups > 0 && !traits().hasDisputedGroups)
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
      const Span line = scanLines(lines, lastFoundAtOnce_ ? lines.size() : 0, poll);
      lastFoundAtOnce_ = line.begin == 0;
      return line;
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
  /// Leaps from opener to opener while that pays. When it does not, the automaton gets more and
  /// more lines at a time.
  Span scanLines(std::string_view lines, std::size_t stretch, const Poll& poll) const {
    for (std::size_t from = 0; from <= lines.size();) {
      const std::size_t at = nextCandidate(lines, from);
      if (at == nowhere)
        break;
      stretch = at - from < shortestLeap ? 2 * stretch + shortestLeap : 0;
      from = std::min(lines.find('\n', at + stretch), lines.size()) + 1;
      const Side lead = at == 0 || lines[at - 1] == '\n' ? Side::Edge : sideOf(lines[at - 1]);
      const std::size_t end =
          forward().firstEnd({lines.substr(0, from - 1), at, lead}, at, Dfa::Start::AnyLine, poll);
      if (end != nowhere)
        return lineAround(lines, end);
    }
    return {};
  }

  /// The first place where a match might start, or `nowhere` if there is surely none.
  std::size_t firstCandidate(std::string_view text, std::size_t from) const {
    if (isAnchored_)
      return from == text.size() || openers_.has(text[from]) ? from : nowhere;
    if (!literal_.empty() && !literal_.isPrefix() && literal_.find(text, from) == nowhere)
      return nowhere;
    return nextCandidate(text, from);
  }

  std::size_t nextCandidate(std::string_view text, std::size_t from) const {
    if (literal_.isPrefix())
      return literal_.find(text, from);
    return traits().matchesEmpty ? from : openers_.find(text, from);
  }

  Dfa& forward() const {
    if (!forward_) [[unlikely]]
      forward_ = std::make_unique<Dfa>(tree_, Direction::Forward);
    return *forward_;
  }

  Tree tree_;
  Literal literal_;
  Openers openers_;
  bool isAnchored_;
  mutable bool lastFoundAtOnce_ = false;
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
