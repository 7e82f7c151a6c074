// awk's instructions to LLVM IR.
#pragma once

#include "runtime/awk/code/program.h"

namespace llvm {
class Module;
}

namespace rc::awk {

/// Defines `rc_awk_natives`, of runtime/awk/native.h, with the code of these programs.
void emitNatives(std::span<const std::unique_ptr<Program>> programs, llvm::Module& module);

} // namespace rc::awk
