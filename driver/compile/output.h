// What becomes of a compiled program: it is written out, or run.
#pragma once

#include "driver/compile/bundle.h"

namespace rc::driver {

/// Fails if an output is one of the inputs, by whatever name.
llvm::Error checkOutputs(const Options& options);

/// Writes the output and the depfile.
llvm::Error writeOutputs(llvm::StringRef bytes, const Bundle& bundle, const Options& options);

/// Replaces this process by the executable `bytes`. Returns only on failure.
llvm::Error execute(llvm::StringRef bytes, const Options& options);

} // namespace rc::driver
