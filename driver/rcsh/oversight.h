// An interactive shell shares its process with the switch, which must know of some of its system
// calls. It learns of them through the host table, so scripts pay nothing.
#pragma once

#include <functional>

namespace rc {

struct Shell;

/// Must come before the shell starts.
void oversee(Shell& shell);

/// Runs `epilogue` when the shell has ended, unless a signal ended it. Not in a child.
void afterExit(std::function<void()> epilogue);

} // namespace rc
