// What most passes are made of: a walk that may replace each instruction.
#pragma once

#include "lower/ir/ir.h"

#include <llvm/ADT/DenseMap.h>

namespace rc::ir {

class Rewriter {
public:
  /// May change the instruction, and emit others in front of it. It returns nothing to keep the
  /// instruction, or else what stands for its result (`Operand()` if it has none).
  using Rule = llvm::function_ref<std::optional<Operand>(Instruction&, Rewriter&)>;

  /// Applies the rule to each instruction in order, before those in its regions.
  static void run(Module& module, Function& function, Rule rule);
  static void run(Module& module, Rule rule);

  Operand emit(Op op, llvm::ArrayRef<Operand> operands) { return builder_->emit(op, operands); }
  /// The instruction just before this one, if it is an `op` whose result is `operand`. Since no
  /// variable has changed in between, the two can be merged.
  Instruction* previous(Operand operand, Op op);
  void removePrevious() { output_->body.pop_back(); }
  /// The number of which `operand` is the decimal spelling, if it was made from one.
  Operand numberBehind(Operand operand) const;

  Module& module;
  Function& function;

private:
  Rewriter(Module& module, Function& function, Rule rule)
      : module(module), function(function), rule_(rule) {}
  void rewrite(Region& region);
  void substitute(Operand& operand) const;

  Rule rule_;
  Region* output_ = nullptr;
  Builder* builder_ = nullptr;
  llvm::DenseMap<std::int64_t, Operand> replacements_;
  llvm::DenseMap<std::int64_t, Operand> numbers_;
};

/// What an instruction does to one piece of the shell's state.
enum class Access : std::uint8_t { None, Reads, Overwrites };

/// Removes each `store` whose effect is overwritten on every path before it is read.
void removeDeadStores(Function& function, Op store, bool readAfterwards,
                      llvm::function_ref<Access(const Instruction&)> accessOf);

} // namespace rc::ir
