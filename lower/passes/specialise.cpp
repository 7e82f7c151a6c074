// Uses shape inference to drop run-time checks of length.
#include "lower/analysis/shapes.h"
#include "lower/passes/passes.h"
#include "lower/passes/rewriter.h"

#include <llvm/ADT/STLExtras.h>

namespace rc::ir {

void specialiseShapes(Module& module) {
  for (Function& function : module.functions) {
    // For each result, the length that all operands of its instruction have.
    std::vector<Shape> common(function.temporaries.size());
    inferShapes(
        module, function, [](const Instruction&) { return false; },
        [&](const Instruction& instruction, llvm::ArrayRef<Shape> shapes) {
          if (instruction.result && !shapes.empty() && llvm::all_equal(shapes))
            common[instruction.result.index] = shapes.front();
        });

    Rewriter::run(module, function,
                  [&](Instruction& instruction, Rewriter&) -> std::optional<Operand> {
                    Shape shape = instruction.result ? common[instruction.result.index] : Shape();
                    if (instruction.op == Op::count && shape)
                      return Operand::integer(static_cast<std::int64_t>(*shape));
                    if (instruction.op == Op::join && shape == 1)
                      return instruction.operands[0];
                    if (instruction.op == Op::concat && shape == 1)
                      instruction.op = Op::concat_words;
                    return std::nullopt;
                  });
  }
}

} // namespace rc::ir
