// `~` and `!` know their answer as a Bool. This pass branches on that, and then removes the stores
// to $status that nothing can read.
#include "lower/passes/passes.h"
#include "lower/passes/rewriter.h"

#include <llvm/ADT/STLExtras.h>

namespace rc::ir {
namespace {

Access accessToStatus(const Module& module, const Instruction& instruction) {
  unsigned effects = info(instruction.op).effects;
  // A computed name may be `status`.
  bool mentions = llvm::any_of(instruction.operands,
                               [&](Operand each) { return module.refersTo(each, "status"); }) ||
                  ((effects & SetsName) && !instruction.operands[0].is(Operand::Kind::Name));
  if (mentions || (effects & (ReadsStatus | Runs | Fails)))
    return Access::Reads;
  return effects & SetsStatus ? Access::Overwrites : Access::None;
}

} // namespace

void branchOnTests(Module& module) {
  Rewriter::run(module, [](Instruction& instruction, Rewriter& rewriter) -> std::optional<Operand> {
    if (instruction.op == Op::succeeded)
      if (const Instruction* store = rewriter.previous(Operand(), Op::set_status))
        return store->operands[0];
    return std::nullopt;
  });
  for (Function& function : module.functions)
    removeDeadStores(function, Op::set_status, /*readAfterwards=*/true,
                     [&](const Instruction& each) { return accessToStatus(module, each); });
}

} // namespace rc::ir
