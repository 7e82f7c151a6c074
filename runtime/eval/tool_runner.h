#pragma once

#include "runtime/process/program.h"
#include "runtime/state/symbols.h"
#include "runtime/value/status.h"

namespace rc {

/// Runs `name.tool` in-process, unless only the real program will do.
std::optional<Ending> runTool(Shell& shell, Symbol& name, const Value& arguments, Launch launch);

} // namespace rc
