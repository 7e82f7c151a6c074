// Removes pure instructions whose result is unused, and line numbers that no error could report.
#include "lower/passes/passes.h"
#include "lower/passes/rewriter.h"

#include <llvm/ADT/STLExtras.h>

namespace rc::ir {
namespace {

/// Uses follow definitions, so one walk backwards finds all that is dead.
void removeUnused(Region& region, std::vector<bool>& used) {
  auto use = [&](Operand operand) {
    if (operand.is(Operand::Kind::Temporary))
      used[operand.index] = true;
  };
  auto isDead = [&](const Instruction& instruction) {
    return info(instruction.op).effects == Pure && !used[instruction.result.index];
  };
  use(region.yield);
  for (Instruction& instruction : llvm::reverse(region.body)) {
    if (isDead(instruction))
      continue;
    for (Region& inner : instruction.regions)
      removeUnused(inner, used);
    llvm::for_each(instruction.operands, use);
  }
  llvm::erase_if(region.body, isDead);
}

Access accessToPlace(const Instruction& instruction) {
  if (instruction.op == Op::at)
    return Access::Overwrites;
  // Handlers have lines of their own.
  bool reports = (info(instruction.op).effects & (Fails | Runs)) && instruction.op != Op::poll;
  return reports ? Access::Reads : Access::None;
}

} // namespace

void removeDeadCode(Module& module) {
  for (Function& function : module.functions) {
    std::vector<bool> used(function.temporaries.size());
    removeUnused(function.body, used);
    removeDeadStores(function, Op::at, /*readAfterwards=*/false, accessToPlace);
  }
}

} // namespace rc::ir
