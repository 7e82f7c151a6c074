// plan9port's `9 command` and `. 9.rc`, which put its programs first in the path.
#pragma once

#include "runtime/process/program.h"
#include "runtime/state/symbols.h"

namespace rc {

/// Runs `9 arguments` with no sh, unless only the real script will do.
std::optional<Progress> runNine(Shell& shell, const Symbol& name, const Value& arguments,
                                Launch launch);

/// Does what `. 9.rc arguments` does, in a dot file's scope.
void enterPlan9(Shell& shell);

/// Unsets a `$PLAN9` that names only the built-in tools, so that a real 9.rc can give its own.
void forgetBuiltInRoot(Shell& shell);

} // namespace rc
