// Lets the compiler ask whether a tool has a form.
#pragma once

#include "runtime/tools/support/tool.h"

namespace rc::tools {

/// Whether `tool`, when standalone, takes these arguments rather than leave them to a real program.
/// Arguments that it rejects with an error of its own count as taken. This does no I/O, and the
/// words need not be followed by a NUL.
bool supports(const Tool& tool, Dialect dialect, std::span<const std::string_view> arguments);

} // namespace rc::tools
