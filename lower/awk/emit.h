// awk's instructions to LLVM IR.
#pragma once

#include "runtime/awk/code/program.h"

namespace llvm {
class Module;
}

namespace rc::awk {

struct SeenProgram {
  std::string source;
  std::unique_ptr<Program> program;
};

/// A hash of all that machine code depends on. Programs that agree in it share theirs.
std::uint64_t fingerprintOf(const Program& program);

/// Defines `rc_awk_natives`, of runtime/awk/native.h, with one program or more.
void emitNatives(std::span<const SeenProgram> programs, llvm::Module& module);

} // namespace rc::awk
