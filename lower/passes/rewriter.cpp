#include "lower/passes/rewriter.h"

#include <llvm/ADT/STLExtras.h>

#include <utility>

namespace rc::ir {

void Rewriter::run(Module& module, Function& function, Rule rule) {
  Rewriter(module, function, rule).rewrite(function.body);
}

void Rewriter::run(Module& module, Rule rule) {
  for (Function& function : module.functions)
    run(module, function, rule);
}

Instruction* Rewriter::previous(Operand operand, Op op) {
  Instruction* last = output_->body.empty() ? nullptr : &output_->body.back();
  return last && last->op == op && last->result == operand ? last : nullptr;
}

Operand Rewriter::numberBehind(Operand operand) const {
  return operand.is(Operand::Kind::Temporary) ? numbers_.lookup(operand.index) : Operand();
}

void Rewriter::substitute(Operand& operand) const {
  if (operand.is(Operand::Kind::Temporary))
    if (Operand replacement = replacements_.lookup(operand.index))
      operand = replacement;
}

void Rewriter::rewrite(Region& region) {
  std::vector<Instruction> input = std::exchange(region.body, {});
  region.body.reserve(input.size());
  Builder builder(module, function, region);
  for (Instruction& instruction : input) {
    output_ = &region;
    builder_ = &builder;
    builder.origin = instruction.origin;
    for (Operand& operand : instruction.operands)
      substitute(operand);
    if (std::optional<Operand> replacement = rule_(instruction, *this)) {
      if (instruction.result)
        replacements_[instruction.result.index] = *replacement;
      continue;
    }
    if (instruction.op == Op::number)
      numbers_[instruction.result.index] = instruction.operands[0];
    for (Region& inner : instruction.regions)
      rewrite(inner);
    builder.keep(std::move(instruction));
  }
  substitute(region.yield);
}

namespace {

/// Given whether the state is live after the region, returns whether it is before.
bool sweep(Region& region, bool live, Op store,
           llvm::function_ref<Access(const Instruction&)> accessOf) {
  std::vector<bool> dead(region.body.size());
  for (std::size_t i = region.body.size(); i-- > 0;) {
    Instruction& instruction = region.body[i];
    std::vector<Region>& inner = instruction.regions;
    if (instruction.op == Op::Scope) {
      live = sweep(inner[0], live, store, accessOf);
    } else if (instruction.op == Op::If) {
      live |= sweep(inner[0], live, store, accessOf);
    } else if (!inner.empty()) {
      // A loop's body is followed by its test, which is taken to read the state.
      bool afterBody = live || instruction.op == Op::Loop;
      for (std::size_t k = inner.size(); k > 0; k -= 2)
        live = sweep(inner[k - 2], sweep(inner[k - 1], afterBody, store, accessOf) || live, store,
                     accessOf);
    } else {
      dead[i] = instruction.op == store && !live;
      if (Access access = accessOf(instruction); access != Access::None)
        live = access == Access::Reads;
    }
  }
  llvm::erase_if(region.body,
                 [&](const Instruction& each) { return dead[&each - region.body.data()]; });
  return live;
}

} // namespace

void removeDeadStores(Function& function, Op store, bool readAfterwards,
                      llvm::function_ref<Access(const Instruction&)> accessOf) {
  sweep(function.body, readAfterwards, store, accessOf);
}

} // namespace rc::ir
