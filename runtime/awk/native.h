// The programs that the compiler has turned into machine code.
//
// A run finds one by its text and its dialect. So nothing rests on the compiler's guess at which
// program a command will be given, or at which awk will be installed.
#pragma once

#include "runtime/awk/code/program.h"

namespace rc::awk {

struct Gauges;
struct Machine;

/// lower/awk lays these out too.
struct Native {
  using Code = void(Machine& machine, Gauges& gauges, Value* registers);
  struct Bytes {
    const char* data;
    std::size_t size;

    operator std::string_view() const { return {data, size}; }
  };

  Bytes source;
  const Dialect* dialect;
  /// The instructions and constants, from `pack`.
  Bytes packed;
  Code* stages[stageCount];
  /// For each global register, whether the code is ready to find text in it.
  const bool* takesText;
};

/// Ends with an entry that has no code. The compiler's object takes the place of the runtime's.
extern "C" const Native rc_awk_natives[];

/// As `compile`, which it calls only for a program that the compiler did not see.
std::unique_ptr<Program> load(std::string_view source, const Dialect& dialect);

} // namespace rc::awk
