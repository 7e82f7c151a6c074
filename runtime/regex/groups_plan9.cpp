#include "runtime/regex/groups.h"

#include <algorithm>
#include <utility>

namespace rc::regex {
namespace {

using Op = Instruction::Op;

constexpr std::size_t stepsBetweenPolls = 1024;

/// Threads in the order of their arrival. Each is its instruction and then its slots, the first of
/// which holds where it started.
class Queue {
public:
  explicit Queue(std::size_t slots) : stride_(1 + slots), words_(8 * stride_) {}

  bool empty() const { return head_ == tail_; }
  void clear() { head_ = tail_ = 0; }

  /// A thread that is waiting at the same instruction keeps its place, and the earlier start wins.
  void push(std::uint32_t index, std::span<const std::size_t> slots) {
    std::size_t at = head_;
    while (at < tail_ && words_[at] != index)
      at += stride_;
    if (at == tail_) {
      tail_ += stride_;
      if (tail_ > words_.size())
        words_.resize(2 * tail_);
      words_[at] = index;
    } else if (words_[at + 1] <= slots[0]) {
      return;
    }
    std::ranges::copy(slots, &words_[at + 1]);
  }

  std::uint32_t pop(std::span<std::size_t> slots) {
    const std::size_t* thread = &words_[head_];
    head_ += stride_;
    std::copy_n(thread + 1, slots.size(), slots.begin());
    return static_cast<std::uint32_t>(*thread);
  }

private:
  std::size_t stride_;
  std::vector<std::size_t> words_;
  std::size_t head_ = 0;
  std::size_t tail_ = 0;
};

} // namespace

// Threads that start inside the match cannot win, but they hold places that a winner may take over.
void divideAsPlan9(const Program& program, const Subject& subject, std::span<Span> spans,
                   const Poll& poll) {
  const Span match = spans[0];
  std::vector<std::size_t> slots(2 * spans.size());
  Queue current(slots.size());
  Queue advanced(slots.size());
  for (std::size_t at = match.begin, steps = 1; at <= match.end; ++steps) {
    const Character next =
        at < match.end ? decode(subject.text.substr(at), program.encoding()) : Character{0, 1};
    std::ranges::fill(slots, nowhere);
    slots[0] = at;
    current.push(program.start(), slots);
    while (!current.empty()) {
      const Instruction* step = &program[current.pop(slots)];
      for (bool goesOn = true; goesOn;) {
        std::uint32_t following = step->next;
        if (step->op == Op::Fork) {
          current.push(std::exchange(following, step->value), slots);
        } else if (step->op == Op::Save) {
          if (step->value < slots.size())
            slots[step->value] = at;
        } else if (step->op == Op::Anchor) {
          goesOn = program.holds(*step, subject.before(at), subject.after(at));
        } else if (step->op != Op::Match) {
          if (program.takes(*step, next.code))
            advanced.push(following, slots);
          goesOn = false;
        } else if (at == match.end && slots[0] == match.begin) {
          for (std::size_t group = 1; group < spans.size(); ++group)
            spans[group] = {slots[2 * group], slots[2 * group + 1]};
          return;
        } else {
          goesOn = false;
        }
        step = &program[following];
      }
    }
    std::swap(current, advanced);
    advanced.clear();
    at += next.size;
    if (steps % stepsBetweenPolls == 0)
      poll();
  }
}

} // namespace rc::regex
