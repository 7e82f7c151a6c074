// What follows when a tool declines.
#pragma once

#include "runtime/eval/tool_input.h"
#include "runtime/value/status.h"

namespace rc {

/// Runs the real program to its end, on what the tool had gathered and then the rest of its input.
/// The caller reports a signal, as for a tool.
Ending resumeWithProgram(Shell& shell, const std::string& name, const Value& arguments,
                         const Gathered& gathered);

/// For a built-in tool that no real program stands behind.
Ending reportLackingForm(Shell& shell, std::string_view name, const Value& arguments);

} // namespace rc
