// A compiled program as bytes, so that an executable need not parse the programs that it holds.
// The format is internal: the compiler and the runtime that it links are of one release.
#pragma once

#include "runtime/awk/code/program.h"

namespace rc::awk {

std::string pack(const Program& program);

/// `bytes` come from `pack`, of a program in this dialect.
std::unique_ptr<Program> unpack(std::string_view bytes, const Dialect& dialect);

} // namespace rc::awk
