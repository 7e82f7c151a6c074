// The programs that the compiler has turned into machine code.
//
// A run still compiles its program to instructions, for the constants and patterns. Machine code is
// used if it was made from those same instructions. So nothing rests on the compiler's guess at
// which program a command will be given, or in which dialect.
#pragma once

#include "runtime/awk/code/program.h"

namespace rc::awk {

struct Gauges;
struct Machine;

/// lower/awk lays these out too.
struct Native {
  using Code = void(Machine& machine, Gauges& gauges, Value* registers);

  std::uint64_t fingerprint;
  Code* stages[stageCount];
  /// For each global register, whether the code is ready to find text in it.
  const bool* takesText;
};

/// Ends with an entry that has no code. The compiler's object takes the place of the runtime's.
extern "C" const Native rc_awk_natives[];

/// A hash of all that machine code depends on.
std::uint64_t fingerprintOf(const Program& program);

/// Null if there is none.
const Native* findNative(const Program& program);

} // namespace rc::awk
