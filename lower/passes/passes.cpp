#include "lower/passes/passes.h"

#include "lower/ir/verify.h"

namespace rc::ir {

llvm::ArrayRef<Pass> passTable() {
  static constexpr Pass table[] = {
      {"shapes", "drop the checks that known list lengths make needless", specialiseShapes},
      {"fold", "compute constants, leaving errors for run time", foldConstants},
      {"fuse", "concatenate straight into a variable", fuseConcatenations},
      {"append", "append and prepend in place", growListsInPlace},
      {"calls", "call functions and shift directly, under a guard", makeCallsDirect},
      {"inline", "optimise hot code, with the runtime's fast paths inlined", chooseHotCode},
      {"patterns", "turn patterns and cases into native tests", compilePatterns},
      {"tests", "branch on tests without building $status", branchOnTests},
      {"dead", "remove unused values and line numbers", removeDeadCode},
      {"glue", "concatenate short words without a loop", unrollConcatenations},
      {"ownership", "give each list a slot, and dispose of it once", settleOwnership, true},
  };
  return table;
}

std::optional<std::string> runPasses(Module& module, llvm::function_ref<bool(const Pass&)> enabled,
                                     llvm::function_ref<void(const Pass&)> after) {
  if (std::optional problem = verify(module))
    return "after lowering, " + *problem;
  for (const Pass& pass : passTable()) {
    if (!pass.required && !enabled(pass))
      continue;
    pass.run(module);
    if (std::optional problem = verify(module))
      return "after pass " + pass.name.str() + ", " + *problem;
    after(pass);
  }
  return std::nullopt;
}

} // namespace rc::ir
