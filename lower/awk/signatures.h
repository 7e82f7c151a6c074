// The types of awk's run-time operations, read from their C++ declarations.
#pragma once

#include "runtime/awk/code/program.h"

namespace rc::awk {

/// What a result or a parameter is; see runtime/awk/code/operations.def.
enum class Passing : std::uint8_t { Nothing, Answer, Number, Value, Variable, List, Constant };

struct Signature {
  const char* symbol;
  Passing result;
  /// Without the machine, which comes first.
  std::span<const Passing> parameters;

  /// The operand of an instruction that is the first parameter.
  std::size_t firstOperand() const { return result == Passing::Nothing ? 0 : 1; }
};

/// Null for an instruction that is carried out in line.
const Signature* signatureOf(Op op);

/// Whether the first operand of `instruction` is where it may jump to.
bool isBranch(const Instruction& instruction);

} // namespace rc::awk
