// C++ that reads like the script, against <rcc/script.h>.
#pragma once

#include "lower/emit/emit.h"

namespace rc {

/// One change that a formatter makes.
struct Replacement {
  std::size_t offset;
  std::size_t size;
  std::string text;
};

/// Gives the changes that lay some C++ out, in order.
using CppFormatter = llvm::function_ref<std::vector<Replacement>(llvm::StringRef code)>;

struct CppSource {
  std::string text;
  /// By index into the module's functions. Only scripts and rc functions have one.
  std::vector<std::string> functionNames;
};

/// Takes the IR as it was built, before any pass. Without a formatter, the code is only indented.
CppSource emitCpp(const ir::Module& module, const EmitOptions& options,
                  CppFormatter formatter = {});

} // namespace rc
