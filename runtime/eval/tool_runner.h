#pragma once

#include "runtime/state/symbols.h"
#include "runtime/value/status.h"

namespace rc {

/// Runs `name.tool` in-process, unless only the real program will do. `isLast` is as for
/// `startProgram`.
std::optional<Ending> runTool(Shell& shell, Symbol& name, const Value& arguments, bool isLast);

} // namespace rc
