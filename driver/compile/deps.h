// rcc deps
#pragma once

#include "driver/compile/bundle.h"

namespace rc::driver {

/// One line for each file that the program sources and each program that it runs, at its first use.
std::string listDependencies(const Bundle& bundle, const Options& options);

} // namespace rc::driver
