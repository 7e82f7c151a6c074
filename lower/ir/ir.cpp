#include "lower/ir/ir.h"

#include <utility>

namespace rc::ir {

void forEachInstruction(const Region& region, llvm::function_ref<void(const Instruction&)> action) {
  for (const Instruction& instruction : region.body) {
    action(instruction);
    for (const Region& inner : instruction.regions)
      forEachInstruction(inner, action);
  }
}

std::size_t sizeOf(const Function& function) {
  std::size_t size = 0;
  forEachInstruction(function.body, [&](const Instruction&) { ++size; });
  return size;
}

Operand Builder::emit(Op op, llvm::ArrayRef<Operand> operands) {
  Operand result;
  if (Type type = info(op).result; type != Type::Void) {
    result = {Operand::Kind::Temporary, static_cast<std::int64_t>(function.temporaries.size())};
    function.temporaries.push_back({type});
  }
  keep({op, result, Operands(operands), {}, origin});
  ++count;
  return result;
}

void Builder::emitControl(Op op, std::vector<Region> regions, llvm::ArrayRef<Operand> operands) {
  emit(op, operands);
  region_->body.back().regions = std::move(regions);
}

Region Builder::region(llvm::function_ref<void()> fill) {
  Region inner;
  Region* outer = std::exchange(region_, &inner);
  Origin outerOrigin = origin;
  fill();
  region_ = outer;
  origin = outerOrigin;
  return inner;
}

Region Builder::test(llvm::function_ref<Operand()> fill) {
  Operand yield;
  Region inner = region([&] { yield = fill(); });
  inner.yield = yield;
  return inner;
}

} // namespace rc::ir
