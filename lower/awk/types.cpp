#include "lower/awk/types.h"

#include "lower/awk/signatures.h"

#include <algorithm>
#include <utility>

namespace rc::awk {

Types::Types(const Program& program)
    : program_(program), registers_(program.registerCount), results_(program.routines.size()) {
  start();
  while (std::exchange(changed_, false))
    for (std::size_t index = 0; index < program.routines.size(); ++index)
      for (std::size_t at = program.routines[index].begin; at < program.routines[index].end; ++at)
        follow(program.code[at], index);
}

Type Types::of(Register place) const {
  if (place >= 0)
    return registers_[place];
  const Value constant = program_.constants[~place].value;
  return {constant.isNumber()   ? Type::number
          : constant.isText()   ? Type::text
          : constant == Value() ? Type::unset
                                : Type::other};
}

void Types::start() {
  const Register globals = program_.routines.front().first;
  std::fill_n(registers_.begin(), globals, Type{Type::scalar});
  // A program that changes ARGV can make any assignment at any time.
  if (!program_.habits.usesArguments) {
    for (const Instruction& instruction : program_.code) {
      const Signature* signature = signatureOf(instruction.op);
      const bool assigns =
          signature ? signature->result != Passing::Nothing : instruction.op != Op::leave;
      if (const Register target = instruction.operands[0];
          assigns && !isBranch(instruction) && target >= specialCount && target < globals)
        registers_[target] = {Type::unset};
    }
    registers_[NR] = registers_[FNR] = {Type::number};
    registers_[RSTART] = registers_[RLENGTH] = {Type::number | Type::unset};
  }
  for (const Register array : program_.arrays)
    registers_[array] = {Type::other};
}

void Types::include(Type& type, unsigned kinds) {
  changed_ |= (kinds & ~type.kinds) != 0;
  type.kinds |= kinds;
}

void Types::follow(const Instruction& instruction, std::size_t routine) {
  const auto& operands = instruction.operands;
  const auto give = [&](unsigned kinds) { include(registers_[operands[0]], kinds); };
  if (const Signature* signature = signatureOf(instruction.op)) {
    if (signature->result == Passing::Number)
      give(Type::number);
    if (signature->result == Passing::Value)
      give(instruction.op == Op::newArray ? Type::other : Type::scalar);
    for (std::size_t index = signature->firstOperand(); const Passing how : signature->parameters)
      if (const Register place = operands[index++]; how == Passing::Variable && place >= 0)
        include(registers_[place], Type::number | Type::text);
  } else if (instruction.op == Op::move) {
    give(of(operands[1]).kinds);
  } else if (instruction.op == Op::leave) {
    include(results_[routine], of(operands[0]).kinds);
  } else if (instruction.op == Op::call) {
    const Routine& callee = program_.routines[operands[1]];
    const auto arguments = program_.list(operands[2]);
    for (std::size_t index = 0; index < callee.parameters; ++index)
      include(registers_[callee.first + index],
              index < arguments.size() ? of(arguments[index]).kinds : Type::unset);
    give(results_[operands[1]].kinds);
  } else if (!isBranch(instruction)) {
    give(Type::number);
  }
}

} // namespace rc::awk
