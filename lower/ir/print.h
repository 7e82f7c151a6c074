#pragma once

#include "lower/ir/ir.h"

namespace llvm {
class raw_ostream;
}

namespace rc::ir {

/// The text form, for people and tests. It is internal, and nothing parses it.
void print(const Module& module, llvm::raw_ostream& out);

} // namespace rc::ir
