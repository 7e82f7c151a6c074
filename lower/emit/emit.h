// What the two back ends have in common.
#pragma once

#include "lower/ir/ir.h"

#include <llvm/ADT/StringSet.h>

namespace rc {

struct EmitOptions {
  /// The name of the function that another program calls. If empty, the code has a `main`.
  std::string entry;
  bool debugInfo = false;
};

/// Makes distinct identifiers that recall any bytes, and are never keywords.
class Identifiers {
public:
  std::string make(llvm::StringRef prefix, llvm::StringRef hint);
  std::string make(const ir::Function& function);

private:
  llvm::StringMap<unsigned> uses_;
};

} // namespace rc
