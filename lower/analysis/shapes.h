// Shape inference, the type check of rc: how many words each list has.
#pragma once

#include "lower/ir/ir.h"

namespace rc::ir {

/// Empty, one word, n words, or unknown.
using Shape = std::optional<std::size_t>;

/// Is told of each instruction, in order, with the shapes of its operands at that point.
using ShapeObserver = llvm::function_ref<void(const Instruction&, llvm::ArrayRef<Shape>)>;

/// Whether an instruction that may run rc code is to be trusted to change no variable but `$*`
/// and `$status`. The optimiser trusts none: any command can be a function, and any pause a
/// handler.
using Trust = llvm::function_ref<bool(const Instruction&)>;

void inferShapes(const Module& module, const Function& function, Trust trust,
                 ShapeObserver observe);

} // namespace rc::ir
