// What `print rcvar("x")` calls in gdb. Its file alone has debug information, which tells gdb the
// function's type, so it includes nothing else.
#pragma once

namespace rc {
/// Set by a program that was compiled with -g.
extern const char* (*describeVariable)(const char* name);
} // namespace rc

extern "C" const char* rcvar(const char* name);
