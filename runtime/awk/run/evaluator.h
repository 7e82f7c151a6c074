// Carries out instructions.
#pragma once

#include "runtime/awk/code/program.h"

namespace rc::awk {

struct Machine;

/// Runs one stage to its end. Calls between functions use no native stack.
void evaluate(Machine& machine, Stage stage);

} // namespace rc::awk
