#pragma once

#include "lower/emit/emit.h"

namespace llvm {
class Module;
}

namespace rc {

/// Fills an empty module. Calls of fast paths that should be inlined are marked `alwaysinline`;
/// their bodies come from the runtime's bitcode.
void emitLlvm(const ir::Module& module, const EmitOptions& options, llvm::Module& out);

} // namespace rc
