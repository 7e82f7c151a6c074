// The passes, in one table. Each can be switched off or have its result printed.
#pragma once

#include "lower/ir/ir.h"

namespace rc::ir {

struct Pass {
  llvm::StringRef name;
  llvm::StringRef summary;
  void (*run)(Module&);
  /// It runs even without optimisation.
  bool required = false;
};

/// In the order that they run.
llvm::ArrayRef<Pass> passTable();

/// Runs the passes that are required or `enabled`, and tells `after` of each. The IR is verified
/// before the first and after each; the result says what is wrong with it, if anything.
std::optional<std::string> runPasses(Module& module, llvm::function_ref<bool(const Pass&)> enabled,
                                     llvm::function_ref<void(const Pass&)> after);

void foldConstants(Module& module);
void specialiseShapes(Module& module);
void fuseConcatenations(Module& module);
void growListsInPlace(Module& module);
void makeCallsDirect(Module& module);
void chooseHotCode(Module& module);
void compilePatterns(Module& module);
void branchOnTests(Module& module);
void removeDeadCode(Module& module);
void unrollConcatenations(Module& module);
void settleOwnership(Module& module);

} // namespace rc::ir
