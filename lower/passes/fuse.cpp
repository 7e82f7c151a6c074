// x=$a^$b builds its word straight in the variable, and x=$x^$b extends the word that is there.
#include "lower/passes/passes.h"
#include "lower/passes/rewriter.h"

namespace rc::ir {

void fuseConcatenations(Module& module) {
  Rewriter::run(module, [](Instruction& instruction, Rewriter& rewriter) -> std::optional<Operand> {
    if (instruction.op != Op::assign)
      return std::nullopt;
    Instruction* concat = rewriter.previous(instruction.operands[1], Op::concat);
    if (!concat)
      concat = rewriter.previous(instruction.operands[1], Op::concat_words);
    if (concat) {
      instruction.op = Op::assign_concat;
      instruction.operands.pop_back();
      instruction.operands.append(concat->operands);
      rewriter.removePrevious();
    }
    return std::nullopt;
  });
}

} // namespace rc::ir
