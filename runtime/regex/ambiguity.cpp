// Follows two ways through the expression's position automaton at once, on the same bytes.
#include "runtime/regex/ambiguity.h"

#include <set>

namespace rc::regex {
namespace {

using Kind = Node::Kind;

/// One way to get to a position without taking a byte. Two ways to the same one are both kept.
struct Step {
  std::size_t position;
  bool passesStart = false;
  bool passesEnd = false;
};
using Steps = std::vector<Step>;

/// A character or a set in the expression.
struct Position {
  std::bitset<256> bytes;
  Steps next;
};

class Automaton {
public:
  explicit Automaton(const Tree& tree) : tree_(tree), positions_(2) {
    Steps first = enter(tree.root, {{finish}});
    positions_[start].next = std::move(first);
  }

  bool mayBeAmbiguous() const;

private:
  static constexpr std::size_t start = 0;
  static constexpr std::size_t finish = 1;
  static constexpr std::size_t mostSteps = 2000;

  /// Adds the positions of a node that `next` follows, and gives the steps into it.
  Steps enter(const Node& node, Steps next);
  Steps enterRepeat(const Node& node, const Steps& next);
  Steps enterLoop(const Node& body, Steps next);
  Steps add(std::bitset<256> bytes, Steps next) {
    positions_.push_back({bytes, std::move(next)});
    return {{positions_.size() - 1}};
  }

  const Tree& tree_;
  std::vector<Position> positions_;
  /// A bound on the work so far.
  std::size_t steps_ = 0;
};

void append(Steps& steps, const Steps& more) {
  steps.insert(steps.end(), more.begin(), more.end());
}

Steps Automaton::enter(const Node& node, Steps next) {
  steps_ += next.size();
  if (steps_ > mostSteps)
    return {};
  switch (node.kind) {
  case Kind::Character:
    return add(std::bitset<256>().set(node.value % 256), std::move(next));
  case Kind::Set:
    return add(tree_.sets[node.value].narrow(), std::move(next));
  case Kind::Anchor:
    for (Step& step : next) {
      step.passesStart |= node.value == anchor::textStart;
      step.passesEnd |= node.value == anchor::textEnd;
    }
    return next;
  case Kind::Choice: {
    Steps steps;
    for (const Node& branch : node.children)
      append(steps, enter(branch, next));
    return steps;
  }
  case Kind::Repeat:
    return enterRepeat(node, next);
  case Kind::Sequence:
  case Kind::Group:
    break;
  }
  for (std::size_t index = node.children.size(); index-- > 0;)
    next = enter(node.children[index], std::move(next));
  return next;
}

Steps Automaton::enterRepeat(const Node& node, const Steps& next) {
  const Node& body = node.children[0];
  const bool loops = node.most == Node::unbounded;
  Steps steps = next;
  for (int round = loops ? std::max(node.least, 1) : node.most, last = round;
       round > 0 && steps_ <= mostSteps; --round) {
    steps = loops && round == last ? enterLoop(body, steps) : enter(body, steps);
    if (round > node.least)
      append(steps, next);
  }
  return steps;
}

Steps Automaton::enterLoop(const Node& body, Steps next) {
  // A position that takes nothing stands for the way back, until that is known.
  const std::size_t back = positions_.size();
  append(next, add({}, {}));
  const Steps first = enter(body, std::move(next));
  for (std::size_t inner = back + 1; inner < positions_.size(); ++inner) {
    Steps& steps = positions_[inner].next;
    const auto rounds = std::ranges::count(steps, back, &Step::position);
    for (auto round = rounds; round > 0 && steps_ <= mostSteps; --round) {
      append(steps, first);
      steps_ += first.size();
    }
  }
  return first;
}

bool Automaton::mayBeAmbiguous() const {
  if (steps_ > mostSteps)
    return true;
  struct Pair {
    std::size_t one = start;
    std::size_t other = start;
    bool hasParted = false;
    bool isAtStart = false;

    auto operator<=>(const Pair&) const = default;
  };
  std::set<Pair> seen;
  for (std::vector<Pair> pending(1); !pending.empty();) {
    const Pair pair = pending.back();
    pending.pop_back();
    for (const Step& one : positions_[pair.one].next)
      for (const Step& other : positions_[pair.other].next) {
        const Pair next{one.position, other.position, pair.hasParted || &one != &other,
                        pair.isAtStart || one.passesStart || other.passesStart};
        if (next.one == finish && next.other == finish && next.hasParted &&
            !(next.isAtStart && (one.passesEnd || other.passesEnd)))
          return true;
        if ((positions_[next.one].bytes & positions_[next.other].bytes).any() &&
            seen.insert(next).second)
          pending.push_back(next);
      }
  }
  return false;
}

} // namespace

bool mayBeAmbiguous(const Tree& tree) { return Automaton(tree).mayBeAmbiguous(); }

} // namespace rc::regex
