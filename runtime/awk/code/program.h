// A program as instructions for a register machine.
//
// Every variable, constant and temporary has a register of its own in one file, so an operand is
// just an index. A function's parameters and temporaries are consecutive, and a call saves and
// restores them.
#pragma once

#include "runtime/awk/run/pattern.h"
#include "runtime/awk/run/value.h"
#include "runtime/awk/syntax/analysis.h"

#include <array>
#include <forward_list>

namespace rc::awk {

using Register = std::int32_t;

/// The instructions that are carried out in line, with their operands.
// clang-format off
#define RC_AWK_PRIMITIVES(X)                                                                       \
  X(move) X(number) X(negate) X(truncate)              /* result, operand */                       \
  X(add) X(subtract) X(multiply) X(divide) X(modulo)   /* result, left, right */                   \
  X(jump)                                              /* target */                                \
  X(test)                                              /* target, operand */                       \
  X(less) X(lessOrEqual) X(equal)                      /* target, left, right */                   \
  X(call)                                              /* result, routine, list of arguments */    \
  X(leave)                                             /* value */
// clang-format on

enum class Op : std::uint8_t {
#define OPERATION(Result, name, ...) name,
#define PRIMITIVE(name) name,
  RC_AWK_PRIMITIVES(PRIMITIVE)
#undef PRIMITIVE
#include "runtime/awk/code/operations.def"
};

struct Instruction {
  Op op;
  /// A branch is taken if its answer is this.
  bool sense = true;
  std::uint16_t unused = 0;
  std::uint32_t line = 0;
  /// A target is relative to this instruction. A list is an index in `Program::lists`.
  std::array<std::int32_t, 4> operands{};
};

struct Routine {
  /// Its instructions, of which the last is a `leave`.
  std::uint32_t begin = 0, end = 0;
  /// Its registers, with the parameters first.
  Register first = 0;
  std::int32_t size = 0;
  std::uint32_t parameters = 0;
};

/// The first routines. The functions follow them.
enum Stage : std::uint8_t { beginStage, rulesStage, endStage, stageCount };

struct Native;

struct Program {
  /// If `value` is tagged as text, each run makes a string of its own from `text`.
  struct Constant {
    Value value;
    std::string text;
  };
  /// What a command-line assignment could name.
  struct Name {
    std::string name;
    Register place;
    bool isScalar;
  };

  explicit Program(const Dialect& dialect) : dialect(dialect) {}

  /// Whether the real awk would run it as we do. Only Plan 9's order of elements is imitated.
  bool isSure() const { return !remarks.isDoubtful && (dialect.isPlan9() || !habits.walksArrays); }

  std::span<const Register> list(std::int32_t index) const {
    return {lists.data() + index + 1, static_cast<std::size_t>(lists[index])};
  }

  const Dialect& dialect;
  Habits habits;
  Remarks remarks;

  std::vector<Instruction> code;
  std::vector<Routine> routines;
  /// Each list is a count, and then that many registers.
  std::vector<Register> lists;
  std::size_t longestList = 0;

  /// The first is register -1, the next -2, and so on.
  std::vector<Constant> constants;
  std::forward_list<Pattern> patterns;
  Register registerCount = 0;
  /// The global registers that hold arrays.
  std::vector<Register> arrays;
  std::vector<Name> names;
  /// The constants in `ENVIRON["name"]`.
  std::vector<std::string> environmentNames;
  /// The same program as machine code, if the compiler saw it.
  const Native* native = nullptr;
};

/// Throws an `Error` at the first mistake.
std::unique_ptr<Program> compile(std::string_view source, const Dialect& dialect);

} // namespace rc::awk
