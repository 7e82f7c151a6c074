// The awk programs that the compiler can see.
#pragma once

#include "driver/compile/bundle.h"
#include "runtime/awk/code/program.h"

namespace rc::driver {

using AwkPrograms = std::vector<std::unique_ptr<awk::Program>>;

/// Each is compiled for every dialect in which it might run, as far as that gives different
/// instructions. A wrong guess costs only space: see runtime/awk/native.h.
AwkPrograms findAwkPrograms(const Bundle& bundle, const Options& options);

} // namespace rc::driver
