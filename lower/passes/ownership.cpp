// Until now lists have been plain values. This pass copies each that is taken while something still
// needs it, drops each that is never taken, and packs them into the slots of a frame.
#include "lower/passes/passes.h"

#include <llvm/ADT/STLExtras.h>

#include <utility>

namespace rc::ir {
namespace {

class Ownership {
public:
  Ownership(Module& module, Function& function)
      : module_(module), function_(function), lifetimes_(function.temporaries.size()) {}

  void run() {
    measure(function_.body);
    settle(function_.body);
  }

private:
  struct Lifetime {
    /// How deeply its region is nested, and the instruction there that last needs it.
    std::size_t depth = 0;
    std::size_t end = 0;
  };

  bool isList(Operand operand) const {
    return operand.is(Operand::Kind::Temporary) &&
           function_.temporaries[operand.index].type == Type::Out;
  }

  void measure(const Region& region) {
    positions_.push_back(0);
    for (const Instruction& instruction : region.body) {
      for (Operand operand : instruction.operands)
        if (isList(operand))
          lifetimes_[operand.index].end = positions_[lifetimes_[operand.index].depth];
      if (isList(instruction.result))
        lifetimes_[instruction.result.index] = {positions_.size() - 1, positions_.back()};
      for (const Region& inner : instruction.regions)
        measure(inner);
      ++positions_.back();
    }
    positions_.pop_back();
  }

  void allocate(Operand list) {
    function_.temporaries[list.index].slot =
        free_.empty() ? ++function_.frameSize : free_.pop_back_val();
  }
  void release(Operand list) { free_.push_back(function_.temporaries[list.index].slot); }

  void settle(Region& region) {
    std::vector<Instruction> input = std::exchange(region.body, {});
    std::vector<Operands> ending(input.size());
    Builder builder(module_, function_, region);
    for (auto [position, instruction] : llvm::enumerate(input)) {
      builder.origin = instruction.origin;
      if (isList(instruction.result))
        ending[lifetimes_[instruction.result.index].end].push_back(instruction.result);

      Operand taken;
      for (auto [index, operand] : llvm::enumerate(instruction.operands)) {
        if (info(instruction.op).operandType(index) != Type::Take)
          continue;
        if (!llvm::is_contained(ending[position], operand))
          allocate(operand = builder.emit(Op::copy, operand));
        taken = operand;
      }
      if (isList(instruction.result))
        allocate(instruction.result);
      for (Region& inner : instruction.regions)
        settle(inner);
      builder.keep(std::move(instruction));

      if (taken)
        release(taken);
      for (Operand list : ending[position])
        if (list != taken) {
          builder.emit(Op::drop, list);
          release(list);
        }
    }
  }

  Module& module_;
  Function& function_;
  std::vector<Lifetime> lifetimes_;
  std::vector<std::size_t> positions_;
  llvm::SmallVector<unsigned> free_;
};

} // namespace

void settleOwnership(Module& module) {
  for (Function& function : module.functions)
    Ownership(module, function).run();
  module.ownershipSettled = true;
}

} // namespace rc::ir
