// A child rc without execve: a subshell that starts afresh, but keeps its functions as they are, so
// that none has to be printed and parsed again.
#pragma once

#include "runtime/process/program.h"
#include "runtime/state/symbols.h"
#include "runtime/value/status.h"

namespace rc {

/// Runs the embedded script or the rc that `name` stands for, unless only the real program will
/// do.
std::optional<Ending> runChildRc(Shell& shell, Symbol& name, const Value& arguments, Launch launch);

/// Runs the script in `file`, as the built-in rc would if a `#!` line named it with these flags.
Ending runFileAsChildRc(Shell& shell, std::string_view file, std::string_view flags,
                        const Value& arguments, Launch launch);

} // namespace rc
