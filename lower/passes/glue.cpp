// In hot code, a concatenation becomes one step for each part. The steps are inlined, so constant
// parts cost a store, and nothing loops over the parts unless one of them is long or is a list.
#include "lower/passes/passes.h"
#include "lower/passes/rewriter.h"

#include <rcc/abi/layout.h>

#include <llvm/ADT/STLExtras.h>

namespace rc::ir {

void unrollConcatenations(Module& module) {
  auto unroll = [&](Instruction& instruction, Rewriter& rewriter) -> std::optional<Operand> {
    const bool assigns = instruction.op == Op::assign_concat;
    if (!assigns && instruction.op != Op::concat && instruction.op != Op::concat_words)
      return std::nullopt;
    Operands& operands = instruction.operands;
    const auto parts = llvm::ArrayRef(operands).drop_front(assigns);
    auto isLong = [&](Operand part) {
      const Words* words = module.constant(part);
      return words && (words->size() != 1 || words->front().size() > Word::inlineCapacity);
    };
    // A variable that is among its own parts grows in place, and is soon long.
    if (parts.size() > Core::maxGluedParts || llvm::any_of(parts, isLong) ||
        (assigns && llvm::is_contained(parts, variableOf(operands.front()))))
      return std::nullopt;
    Operand size = Operand::integer(0);
    for (Operand part : parts)
      size = rewriter.emit(Op::glue, {size, part});
    instruction.op = assigns ? Op::assign_glued : Op::glued;
    operands.insert(operands.begin() + assigns, size);
    return std::nullopt;
  };
  for (Function& function : module.functions)
    if (function.hot)
      Rewriter::run(module, function, unroll);
}

} // namespace rc::ir
