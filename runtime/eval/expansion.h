// The operations on words that can end in a run-time error.
#pragma once

#include "runtime/process/shell.h"

namespace rc {

/// parts[0]^parts[1]^...
List concatOrFail(Shell& shell, Parts parts);

/// variable=parts[0]^parts[1]^...
[[gnu::always_inline]] inline void assignConcat(Shell& shell, Symbol& variable, Parts parts) {
  if (!shell.variables.tryAssignGlued(variable, parts))
    shell.variables.assign(variable, concatOrFail(shell, parts));
}

/// The word that a computed variable name must be.
std::string_view singleName(Shell& shell, const Value& name, NameUse use);

/// The value of the variable with a computed name.
List lookUp(Shell& shell, std::string_view name, NameUse use);
inline List lookUp(Shell& shell, const Value& name, NameUse use) {
  return lookUp(shell, singleName(shell, name, use), use);
}

/// The text of a here document with its variables replaced.
List interpolate(Shell& shell, std::string_view text);

} // namespace rc
