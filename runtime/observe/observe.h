// The observers. Each is an object file of its own, which is linked only where it is asked for.
#pragma once

#include <string_view>

namespace rc {

struct Shell;

/// The `report` that stands for the standard error that the shell started with.
inline constexpr std::string_view toStandardError = "/dev/stderr";

// These come before any function is defined.
void addBacktraces(Shell& shell);
/// Writes a report and folded stacks at the end, each unless the name of its file is empty.
void addProfiler(Shell& shell, std::string_view report, std::string_view stacks);

} // namespace rc
