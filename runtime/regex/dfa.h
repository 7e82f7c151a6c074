// A deterministic automaton, whose states are made as a search first reaches them.
#pragma once

#include "runtime/regex/alphabet.h"

#include <span>

namespace rc::regex {

/// A state stands for the threads of the program that are alive, in ranks by where they started.
/// When a thread matches, the ranks behind it die, so the last match seen is the leftmost-longest.
/// Anchors must see the next character, so a state learns of a match one character late.
///
/// Memory is bounded: when the states outgrow their room, all are forgotten.
class Dfa {
public:
  /// Where a match may start: only where the scan does, anywhere, or anywhere in any line.
  enum class Start : std::uint8_t { Here, Anywhere, AnyLine };

  Dfa(const Tree& tree, Direction direction);

  const Program& program() const { return program_; }

  /// Each of these scans from `at`, and gives where a match ends, or `nowhere`.
  std::size_t firstEnd(const Subject& subject, std::size_t at, Start start, const Poll& poll);
  std::size_t lastEnd(const Subject& subject, std::size_t at, Start start, const Poll& poll);
  /// For a backward automaton: where the longest match that ends at `at` starts.
  std::size_t firstStart(const Subject& subject, std::size_t at, const Poll& poll);

private:
  /// The offset of a row in `table_`, or one of the negative values below. It is odd if a match
  /// ended before the last character, so the inner loops need no other table.
  using State = std::int32_t;
  static constexpr State finished = -1;
  static constexpr State unknown = -2;
  static constexpr State dead = -4;
  static bool followsMatch(State state) { return (state & 1) != 0; }

  /// A state's key is this, and then its threads, with `endOfRank` after each rank.
  struct Header {
    Start start;
    Side behind;
    bool matched = false;
    /// Whether a new thread starts at each character.
    bool floats = false;
  };
  static constexpr std::uint32_t endOfRank = UINT32_MAX;

  template <bool stopsAtFirst>
  std::size_t scan(const Subject& subject, std::size_t at, Start start, const Poll& poll);

  State initial(Start start, Side behind) {
    const State state = initials_[static_cast<int>(start)][static_cast<int>(behind)];
    return state != unknown ? state : makeInitial(start, behind);
  }
  State follow(State state, std::uint32_t column, const Poll& poll) {
    const State next = table_[state + column];
    return next != unknown ? next : makeTransition(state, column, poll);
  }
  State makeInitial(Start start, Side behind);
  State makeTransition(State state, std::uint32_t column, const Poll& poll);
  State successor(State state, std::uint32_t column);
  bool advanceRank(Side behind, Side ahead, std::optional<char32_t> code);
  State intern(Header header);
  std::span<const std::uint32_t> keyOf(State state) const;
  State& bucketFor(std::span<const std::uint32_t> key);
  void forget();

  Program program_;
  Alphabet alphabet_;
  bool isAnchored_;
  /// A row has the next state for each column, then the offset and size of its key in `keys_`.
  std::vector<State> table_;
  std::vector<std::uint32_t> keys_;
  std::vector<State> buckets_;
  std::size_t stateCount_ = 0;
  State initials_[3][4];

  /// For making a state: its key, the threads still to follow, and when each instruction was last
  /// followed and last put in a key.
  struct Stamps {
    std::uint64_t followed = 0;
    std::uint64_t kept = 0;
  };
  std::vector<std::uint32_t> key_;
  std::vector<std::uint32_t> pending_;
  std::vector<Stamps> stamps_;
  std::uint64_t now_ = 0;
};

} // namespace rc::regex
