#pragma once

#include "driver/program.h"

namespace rc::driver {

/// The bytes of what --emit asks for.
llvm::Expected<std::string> compile(const Program& program, const Options& options);

} // namespace rc::driver
