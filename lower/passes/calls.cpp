// Guesses what a command name will stand for. Any name can be redefined at any time, so the
// operations that this pass chooses check the guess each time.
#include "lower/passes/passes.h"
#include "lower/passes/rewriter.h"

#include <llvm/ADT/StringMap.h>

namespace rc::ir {
namespace {

/// The count that constant arguments give to `shift`.
std::optional<std::uint32_t> shiftCount(const Words* arguments) {
  std::uint32_t count = 1;
  if (!arguments || arguments->size() > 1 ||
      (!arguments->empty() && llvm::StringRef(arguments->front()).getAsInteger(10, count)))
    return std::nullopt;
  return count;
}

} // namespace

void makeCallsDirect(Module& module) {
  // A definition in the script that makes the call is the better guess.
  llvm::StringMap<llvm::SmallVector<Operand, 1>> definitions;
  for (const Function& function : module.functions)
    forEachInstruction(function.body, [&](const Instruction& instruction) {
      if (const Words* names =
              instruction.op == Op::define ? module.constant(instruction.operands[0]) : nullptr)
        for (const std::string& name : *names) {
          auto& codes = definitions[name];
          if (codes.empty() || module.functions[codes.back().index].script != function.script)
            codes.push_back(instruction.operands[1]);
        }
    });

  Rewriter::run(module,
                [&](Instruction& instruction, Rewriter& rewriter) -> std::optional<Operand> {
                  if (instruction.op != Op::run)
                    return std::nullopt;
                  Operands& operands = instruction.operands;
                  if (auto known = definitions.find(module.names[operands[0].index]);
                      known != definitions.end()) {
                    const auto* near = llvm::find_if(known->second, [&](Operand code) {
                      return module.functions[code.index].script == rewriter.function.script;
                    });
                    instruction.op = Op::call;
                    operands.insert(operands.begin() + 1,
                                    near != known->second.end() ? *near : known->second.front());
                  } else if (module.refersTo(operands[0], "shift")) {
                    if (std::optional count = shiftCount(module.constant(operands[1]))) {
                      instruction.op = Op::shift;
                      operands.insert(operands.begin() + 2, Operand::integer(*count));
                    }
                  }
                  return std::nullopt;
                });
}

} // namespace rc::ir
