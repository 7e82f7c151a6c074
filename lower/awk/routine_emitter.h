// One routine to LLVM IR.
//
// Globals stay in the machine's registers, where the runtime and the evaluator find them. A
// routine's own registers become LLVM values: doubles where they hold only numbers. Types decide
// which checks and which counts of holders are left out.
#pragma once

#include "lower/awk/signatures.h"
#include "lower/awk/types.h"

#include <llvm/IR/IRBuilder.h>

namespace rc::awk {

class RoutineEmitter {
public:
  RoutineEmitter(const Program& program, const Types& types,
                 llvm::ArrayRef<llvm::Function*> functions, std::size_t index);

  void emit();

private:
  using Ir = llvm::Value*;
  using Make = llvm::function_ref<Ir()>;

  // routine_emitter.cpp
  void enter();
  void instruction(const Instruction& instruction);
  void operation(const Instruction& instruction, const Signature& signature);
  void branch(const Instruction& instruction, Ir answer);
  Ir divide(Ir dividend, Ir divisor);
  Ir modulo(Ir dividend, Ir divisor);
  Ir truncate(Ir number);
  Ir truth(Register source);
  Ir compare(Op op, Register left, Register right);
  Ir call(const Instruction& instruction);
  void leave(Register result);
  void tick();

  // registers.cpp
  bool isOwn(Register place) const { return place >= routine_.first; }
  Ir addressOf(Register place);
  Ir load(Register source);
  Ir loadNumber(Register source);
  Ir makeList(llvm::ArrayRef<Ir> values);
  llvm::SmallVector<Ir> loadAll(std::int32_t list);
  void overwrite(Register target, Ir value);
  void store(Register target, Ir value);
  Ir lend(Register variable);
  void takeBack(Register variable);
  Ir retain(Ir value, Type type);
  void release(Ir value, Type type);
  Ir isNumber(Ir value, Type type);
  Ir isText(Ir value);
  Ir asNumber(Ir value) { return ir_.CreateBitCast(value, ir_.getDoubleTy()); }
  Ir asValue(Ir number) { return ir_.CreateBitCast(number, ir_.getInt64Ty()); }
  Ir constant(double number) { return llvm::ConstantFP::get(ir_.getDoubleTy(), number); }
  Ir offset(Ir pointer, std::int64_t bytes);
  Ir callRuntime(const char* symbol, llvm::Type* result, llvm::ArrayRef<Ir> arguments = {});
  void noteLine();
  llvm::BasicBlock* newBlock();
  /// For a branch whose first way is the usual one, or else the rare one.
  llvm::MDNode* weights(bool isUsual);
  Ir choose(Ir condition, Make usual, Make otherwise, bool isLikely = true);
  void when(Ir condition, llvm::function_ref<void()> body, bool isRare = false);

  const Program& program_;
  const Types& types_;
  llvm::ArrayRef<llvm::Function*> functions_;
  const std::size_t index_;
  const Routine& routine_;
  llvm::Function* function_;
  llvm::IRBuilder<> ir_;
  Ir machine_, gauges_, registers_;

  /// For each of the routine's own registers.
  std::vector<llvm::AllocaInst*> slots_;
  /// Room for a list, and for a register that an operation may change.
  Ir list_ = nullptr, loan_ = nullptr;
  /// For each instruction that is jumped to.
  llvm::DenseMap<const Instruction*, llvm::BasicBlock*> blocks_;
  /// Where every `leave` goes, with its value retained.
  llvm::PHINode* result_ = nullptr;
  std::uint32_t line_ = 0;
};

} // namespace rc::awk
