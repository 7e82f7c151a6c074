// Divides a match among its groups.
#pragma once

#include "runtime/regex/program.h"

#include <span>

namespace rc::regex {

/// Of the ways through the program that cover the match, takes the one that prefers earlier
/// alternatives and more rounds, from left to right. That is glibc's rule, though not POSIX's.
class Divider {
public:
  explicit Divider(const Program& program) : program_(program) {}

  /// Fills the other spans, given the match in the first.
  void divide(const Subject& subject, std::span<Span> spans, const Poll& poll);

private:
  /// A way still to try, or else a slot to restore before trying the next.
  struct Task {
    std::uint32_t index;
    bool restores;
    std::size_t at;
  };

  /// Threads in order of preference. Each is its instruction and then its slots.
  using Threads = std::vector<std::size_t>;

  void backtrack(const Subject& subject, Span match);
  void simulate(const Subject& subject, Span match, const Poll& poll);
  void addThread(Threads& threads, std::uint32_t first, const Subject& subject, std::size_t at);
  std::optional<Task> nextTask();
  void save(std::uint32_t slot, std::size_t at);

  const Program& program_;
  std::vector<std::size_t> slots_;
  std::vector<Task> tasks_;
  /// A bit for each instruction at each offset, or in `simulate` one more than the last offset at
  /// which each instruction was reached.
  std::vector<std::uint64_t> visited_;
};

/// Plan 9 has no rule: the way that wins is the first that its machine comes to, and that tries the
/// sides of each choice breadth first. The program must have no loop that can match nothing.
void divideAsPlan9(const Program& program, const Subject& subject, std::span<Span> spans,
                   const Poll& poll);

} // namespace rc::regex
