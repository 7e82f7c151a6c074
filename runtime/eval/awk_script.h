// Files that start with `#!/bin/awk -f` or the like.
#pragma once

#include "runtime/process/program.h"

#include <optional>

namespace rc {

struct Symbol;

/// Runs such a file with the in-process awk. Nothing if it is to run as any other program.
std::optional<Ending> runAwkScript(Shell& shell, const Symbol& name, const Value& arguments,
                                   Launch launch);

} // namespace rc
