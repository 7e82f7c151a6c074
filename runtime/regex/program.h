// An expression as a nondeterministic automaton over characters, which every machine runs.
#pragma once

#include "runtime/regex/tree.h"

namespace rc::regex {

struct Instruction {
  enum class Op : std::uint8_t { Character, Set, Anchor, Fork, Save, Match };

  Op op;
  /// A code, a set's index, an anchor's table, a fork's second choice or the slot to save in.
  std::uint32_t value;
  std::uint32_t next;
};

enum class Direction : std::uint8_t { Forward, Backward };

class Program {
public:
  /// The tree must outlive the program. A backward one matches the reverse of each text.
  Program(const Tree& tree, Direction direction);

  const Instruction& operator[](std::uint32_t index) const { return code_[index]; }
  std::size_t size() const { return code_.size(); }
  std::uint32_t start() const { return start_; }
  const Tree& tree() const { return tree_; }
  Encoding encoding() const { return tree_.options.encoding; }

  /// For a `Character` or a `Set`.
  bool takes(const Instruction& instruction, char32_t code) const {
    return instruction.op == Instruction::Op::Set ? tree_.sets[instruction.value].has(code)
                                                  : instruction.value == fold(code);
  }

  /// For an `Anchor`, between what has been read and what comes next.
  bool holds(const Instruction& instruction, Side behind, Side ahead) const {
    return (instruction.value & (direction_ == Direction::Forward ? anchor::bit(behind, ahead)
                                                                  : anchor::bit(ahead, behind))) !=
           0;
  }

private:
  char32_t fold(char32_t code) const {
    return tree_.options.ignoreCase && code >= 'A' && code <= 'Z' ? code | 0x20 : code;
  }

  /// Each of these adds code that goes on to `next`, and gives where that code starts.
  std::uint32_t compile(const Node& node, std::uint32_t next);
  std::uint32_t compileRepeat(const Node& node, std::uint32_t next);
  std::uint32_t add(Instruction::Op op, std::uint32_t value, std::uint32_t next);

  const Tree& tree_;
  Direction direction_;
  std::vector<Instruction> code_;
  std::uint32_t start_;
};

} // namespace rc::regex
