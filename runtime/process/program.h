#pragma once

#include "runtime/value/status.h"

namespace rc {

struct Shell;

/// Runs a real program, and gives its ending. One that cannot start is reported and has code 1.
///
/// If `isLast`, the program stands in for its subshell: it replaces a process, and runs on as a
/// pipeline stage. A signal that ends it is then left for the subshell's parent to report.
Ending startProgram(Shell& shell, const std::string& name, const Value& arguments, bool isLast);

} // namespace rc
