// rcc deps
#pragma once

#include "driver/program.h"

namespace rc::driver {

/// One line for each file that the program sources and each program that it runs, at its first use.
std::string listDependencies(const Program& program, const Options& options);

} // namespace rc::driver
