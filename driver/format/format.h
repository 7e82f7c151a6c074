// `rcc fmt`.
#pragma once

#include <llvm/ADT/ArrayRef.h>

namespace rc::driver {

/// Takes the arguments after the word `fmt`, and returns the exit code.
int formatMain(llvm::ArrayRef<const char*> arguments);

} // namespace rc::driver
