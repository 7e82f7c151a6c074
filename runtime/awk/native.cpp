#include "runtime/awk/native.h"

namespace rc::awk {

std::uint64_t fingerprintOf(const Program& program) {
  std::uint64_t hash = program.habits.usesArguments;
  const auto add = [&](std::uint64_t bits) {
    hash = (hash ^ bits) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 29;
  };
  const auto addPair = [&](std::uint32_t one, std::uint32_t other) {
    add(std::uint64_t{one} << 32 | other);
  };
  addPair(program.code.size(), program.lists.size());
  addPair(program.routines.size(), program.constants.size());
  for (const Instruction& instruction : program.code) {
    addPair(static_cast<std::uint32_t>(instruction.op) * 2 + instruction.sense, instruction.line);
    addPair(instruction.operands[0], instruction.operands[1]);
    addPair(instruction.operands[2], instruction.operands[3]);
  }
  for (const Register listed : program.lists)
    add(listed);
  for (const Routine& routine : program.routines) {
    addPair(routine.begin, routine.parameters);
    addPair(routine.first, routine.size);
  }
  for (const Program::Constant& constant : program.constants)
    add(constant.value.bits() >> (constant.value.isNumber() ? 0 : Value::tagShift));
  for (const Register array : program.arrays)
    add(array);
  return hash;
}

const Native* findNative(const Program& program) {
  if (!rc_awk_natives[0].stages[0])
    return nullptr;
  const std::uint64_t fingerprint = fingerprintOf(program);
  for (const Native* native = rc_awk_natives; native->stages[0]; ++native)
    if (native->fingerprint == fingerprint)
      return native;
  return nullptr;
}

} // namespace rc::awk
