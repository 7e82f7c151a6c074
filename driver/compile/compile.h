#pragma once

#include "driver/compile/bundle.h"

namespace rc::driver {

/// The bytes of what --emit asks for.
llvm::Expected<std::string> compile(const Bundle& bundle, const Options& options);

} // namespace rc::driver
