// x=($x y) and x=(y $x) change the list that is in the variable.
#include "lower/passes/passes.h"
#include "lower/passes/rewriter.h"

namespace rc::ir {

void growListsInPlace(Module& module) {
  Rewriter::run(module, [](Instruction& instruction, Rewriter& rewriter) -> std::optional<Operand> {
    if (instruction.op != Op::assign || !instruction.operands[0].is(Operand::Kind::Name))
      return std::nullopt;
    Instruction* list = rewriter.previous(instruction.operands[1], Op::list);
    Operand old = variableOf(instruction.operands[0]);
    if (!list || (list->operands.front() != old && list->operands.back() != old))
      return std::nullopt;

    Operands& more = list->operands;
    instruction.op = more.front() == old ? Op::append : Op::prepend;
    more.erase(instruction.op == Op::append ? more.begin() : more.end() - 1);
    if (more.size() == 1) {
      instruction.operands[1] = more.front();
      rewriter.removePrevious();
    }
    return std::nullopt;
  });
}

} // namespace rc::ir
