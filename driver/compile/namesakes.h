// Under -g, `break f` is to stop only in the rc function.
#pragma once

#include "lower/ir/ir.h"

#include <llvm/Support/Error.h>

namespace rc::driver {

/// The linked program, without the symbols of the runtime and the C library that gdb would take for
/// one of the module's functions. It matches a C++ function in any class or namespace.
llvm::Expected<std::string> withoutNamesakes(llvm::StringRef program, const ir::Module& module);

} // namespace rc::driver
