// Commands that lead to a script whose interpreter is built in.
#pragma once

#include "runtime/process/program.h"
#include "runtime/state/symbols.h"

namespace rc {

/// Runs the file that `$path` leads `name` to, if it is for an awk that can run in-process, or is
/// an rc script that only this shell can start.
std::optional<Ending> runScriptFile(Shell& shell, const Symbol& name, const Value& arguments,
                                    Launch launch);

} // namespace rc
