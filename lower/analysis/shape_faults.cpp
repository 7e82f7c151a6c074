#include "lower/analysis/shape_faults.h"

#include "lower/analysis/shapes.h"
#include "lower/build/lower.h"
#include "runtime/value/words.h"

#include <llvm/ADT/StringSet.h>

namespace rc {
namespace {

using ir::Op;
using Kind = ShapeFault::Kind;

/// Takes a command for a program unless the script could have made it anything else.
class Commands {
public:
  explicit Commands(const ir::Module& module) : module_(module) {
    for (const ir::Function& function : module.functions)
      forEachInstruction(function.body, [&](const ir::Instruction& each) { note(each); });
  }

  bool changesNothing(const ir::Instruction& instruction) const {
    if (open_ || instruction.op == Op::run_words || instruction.op == Op::Invoke)
      return false;
    return instruction.op != Op::run ||
           !active_.contains(module_.names[instruction.operands[0].index]);
  }

private:
  void note(const ir::Instruction& instruction) {
    if (instruction.op == Op::run) {
      ir::Operand name = instruction.operands[0];
      open_ |= module_.refersTo(name, ".") || module_.refersTo(name, "eval");
    } else if (instruction.op == Op::define) {
      const ir::Words* names = module_.constant(instruction.operands[0]);
      open_ |= !names;
      if (names)
        active_.insert(names->begin(), names->end());
    }
  }

  const ir::Module& module_;
  /// Commands that set variables: these builtins, and the script's functions.
  llvm::StringSet<> active_{"builtin", "cd", "rfork"};
  /// The script may define functions that we cannot see.
  bool open_ = false;
};

std::optional<ShapeFault> faultOf(const ir::Instruction& instruction,
                                  llvm::ArrayRef<ir::Shape> shapes) {
  auto fault = [&](Kind kind, std::size_t left, std::size_t right) {
    return ShapeFault{kind, instruction.origin.line, instruction.origin.range, left, right};
  };
  if (instruction.op == Op::redirect && shapes[2].value_or(1) != 1)
    return fault(Kind::RedirectionTarget, *shapes[2], 0);
  if ((instruction.op == Op::lookup || instruction.op == Op::intern) && shapes[0].value_or(1) != 1)
    return fault(Kind::VariableName, *shapes[0], 0);
  if (instruction.op != Op::concat)
    return std::nullopt;

  // Unless it fails itself, a part of unknown length keeps a list empty or not, and keeps its
  // length if that is above one. So the known parts must agree without it.
  ir::Shape length;
  for (ir::Shape part : shapes) {
    ConcatError error = length && part ? checkConcat(*length, *part) : ConcatError::None;
    if (error != ConcatError::None)
      return fault(error == ConcatError::EmptyList ? Kind::EmptyInConcat : Kind::MismatchedConcat,
                   *length, *part);
    length = std::max(length, part);
  }
  return std::nullopt;
}

} // namespace

std::vector<ShapeFault> findShapeFaults(const Script& script) {
  ir::Module module = lower({{&script, script.name, script.name}}, {.outlineLoops = false});
  Commands commands(module);
  std::vector<ShapeFault> faults;
  for (const ir::Function& function : module.functions)
    inferShapes(
        module, function,
        [&](const ir::Instruction& each) { return commands.changesNothing(each); },
        [&](const ir::Instruction& each, llvm::ArrayRef<ir::Shape> shapes) {
          if (std::optional fault = faultOf(each, shapes))
            faults.push_back(*fault);
        });
  return faults;
}

} // namespace rc
