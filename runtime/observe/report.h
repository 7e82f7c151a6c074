// A profile as text.
#pragma once

#include "runtime/observe/call_tree.h"

#include <string>

namespace rc {

/// Tables of lines, functions and processes. `isBrief` leaves out all but the slowest of the first
/// two.
std::string reportOf(const CallTree& tree, Nanoseconds elapsed, bool isBrief);

/// `call;call;file:line microseconds`, as flame graph tools read it.
std::string foldedStacksOf(const CallTree& tree);

} // namespace rc
