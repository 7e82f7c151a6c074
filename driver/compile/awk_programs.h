// The awk programs that the compiler can see.
#pragma once

#include "driver/compile/bundle.h"
#include "lower/awk/emit.h"

namespace rc::driver {

using AwkPrograms = std::vector<awk::SeenProgram>;

/// Each is compiled for every dialect in which it might run. A wrong guess costs only space: see
/// runtime/awk/native.h.
AwkPrograms findAwkPrograms(const Bundle& bundle, const Options& options);

} // namespace rc::driver
