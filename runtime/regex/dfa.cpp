// Makes an automaton's states, and keeps them.
#include "runtime/regex/dfa.h"

#include <bit>
#include <utility>

namespace rc::regex {
namespace {

using Op = Instruction::Op;

/// The room for rows and keys, in words of four bytes. A long program gets more.
constexpr std::size_t usualRoom = 256 * 1024;
constexpr std::size_t roomPerInstruction = 64;
constexpr std::uint64_t transitionsBetweenPolls = 256;

} // namespace

Dfa::Dfa(const Tree& tree, Direction direction)
    : program_(tree, direction), alphabet_(program_), isAnchored_(tree.root.isAnchored()),
      stamps_(program_.size()) {
  table_.reserve(8 * (alphabet_.width() + 3));
  keys_.reserve(64);
  key_.reserve(16);
  pending_.reserve(16);
  forget();
}

Dfa::State Dfa::makeInitial(Start start, Side behind) {
  const bool floats = start != Start::Here && !isAnchored_;
  key_.assign(1, 0);
  if (!floats)
    key_.insert(key_.end(), {program_.start(), endOfRank});
  const State state = intern({start, alphabet_.blur(behind), false, floats});
  return initials_[static_cast<int>(start)][static_cast<int>(behind)] = state;
}

Dfa::State Dfa::makeTransition(State state, std::uint32_t column, const Poll& poll) {
  if (++now_ % transitionsBetweenPolls == 0)
    poll();
  if (table_.size() + keys_.size() > usualRoom + roomPerInstruction * program_.size()) {
    const auto key = keyOf(state);
    key_.assign(key.begin(), key.end());
    forget();
    state = intern(std::bit_cast<Header>(key_[0]));
  }
  const State next = successor(state, column);
  return table_[state + column] = next;
}

Dfa::State Dfa::successor(State state, std::uint32_t column) {
  const auto threads = keyOf(state);
  const auto [start, behind, matchedBefore, floats] = std::bit_cast<Header>(threads[0]);
  std::optional<char32_t> code;
  if (column != alphabet_.endOfText() &&
      (start != Start::AnyLine || alphabet_.example(column) != '\n'))
    code = alphabet_.example(column);
  const Side ahead = alphabet_.blur(!code          ? Side::Edge
                                    : *code < 0x80 ? sideOf(static_cast<char>(*code))
                                                   : Side::Other);
  key_.assign(1, 0);
  pending_.clear();
  bool matched = false;
  for (std::size_t index = 1; index < threads.size() && !matched; ++index) {
    if (threads[index] == endOfRank)
      matched = advanceRank(behind, ahead, code);
    else
      pending_.push_back(threads[index]);
  }
  if (floats && !matched) {
    pending_.push_back(program_.start());
    matched = advanceRank(behind, ahead, code);
  }

  if (!code && !matched && column != alphabet_.endOfText())
    return initial(start, Side::Edge);
  if (!code || (key_.size() == 1 && (matched || !floats)))
    return matched ? finished : dead;
  return intern({start, ahead, matched, floats && !matched});
}

/// Takes the pending threads past `code`, and adds them to the key. True if one matched before it.
bool Dfa::advanceRank(Side behind, Side ahead, std::optional<char32_t> code) {
  const std::size_t first = key_.size();
  bool matched = false;
  while (!pending_.empty()) {
    const std::uint32_t index = pending_.back();
    pending_.pop_back();
    if (std::exchange(stamps_[index].followed, now_) == now_)
      continue;
    switch (const Instruction& instruction = program_[index]; instruction.op) {
    case Op::Character:
    case Op::Set:
      if (code && program_.takes(instruction, *code) &&
          std::exchange(stamps_[instruction.next].kept, now_) != now_)
        key_.push_back(instruction.next);
      break;
    case Op::Anchor:
      if (program_.holds(instruction, behind, ahead))
        pending_.push_back(instruction.next);
      break;
    case Op::Fork:
      pending_.push_back(instruction.value);
      [[fallthrough]];
    case Op::Save:
      pending_.push_back(instruction.next);
      break;
    case Op::Match:
      matched = true;
    }
  }
  if (key_.size() > first) {
    std::sort(key_.begin() + first, key_.end());
    key_.push_back(endOfRank);
  }
  return matched;
}

/// The state with this header and the threads in `key_`.
Dfa::State Dfa::intern(Header header) {
  key_[0] = std::bit_cast<std::uint32_t>(header);
  if (2 * stateCount_ >= buckets_.size())
    for (const State state : std::exchange(buckets_, std::vector(4 * buckets_.size(), unknown)))
      if (state != unknown)
        bucketFor(keyOf(state)) = state;
  State& bucket = bucketFor(key_);
  if (bucket != unknown)
    return bucket;

  const auto state = static_cast<State>(table_.size() + (table_.size() % 2 != header.matched));
  table_.resize(state + alphabet_.width(), unknown);
  table_.push_back(static_cast<State>(keys_.size()));
  table_.push_back(static_cast<State>(key_.size()));
  keys_.insert(keys_.end(), key_.begin(), key_.end());
  ++stateCount_;
  return bucket = state;
}

std::span<const std::uint32_t> Dfa::keyOf(State state) const {
  const State* place = &table_[state + alphabet_.width()];
  return std::span(keys_).subspan(place[0], place[1]);
}

Dfa::State& Dfa::bucketFor(std::span<const std::uint32_t> key) {
  std::uint64_t hash = 0;
  for (const std::uint32_t word : key)
    hash = (std::rotl(hash, 5) ^ word) * 0x9E3779B97F4A7C15;
  for (std::size_t index = hash >> 32;; ++index) {
    State& bucket = buckets_[index & (buckets_.size() - 1)];
    if (bucket == unknown || std::ranges::equal(keyOf(bucket), key))
      return bucket;
  }
}

void Dfa::forget() {
  table_.clear();
  keys_.clear();
  buckets_.assign(std::max<std::size_t>(buckets_.size(), 32), unknown);
  stateCount_ = 0;
  for (auto& row : initials_)
    std::ranges::fill(row, unknown);
}

} // namespace rc::regex
