// What the two back ends have in common. Every decision has been made in the IR, whose ownership
// must be settled, so they only spell it out.
#pragma once

#include "lower/ir/ir.h"

#include <llvm/ADT/StringSet.h>

namespace llvm {
class raw_ostream;
}

namespace rc {

struct EmitOptions {
  /// The name of the function that another program calls. If empty, the code has a `main`.
  std::string entry;
  bool debugInfo = false;
};

/// Readable C++ that includes only <rcc/abi.h>.
void emitCpp(const ir::Module& module, const EmitOptions& options, llvm::raw_ostream& out);

/// Makes distinct identifiers that recall any bytes, and are never keywords.
class Identifiers {
public:
  std::string make(llvm::StringRef prefix, llvm::StringRef hint);
  std::string make(const ir::Function& function);

private:
  llvm::StringMap<unsigned> uses_;
};

} // namespace rc
