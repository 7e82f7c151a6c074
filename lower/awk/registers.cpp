// Reading and writing registers, counting the holders of strings, and small pieces of control.
#include "lower/awk/routine_emitter.h"
#include "runtime/awk/run/gauges.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

namespace rc::awk {

using Ir = llvm::Value*;

Ir RoutineEmitter::offset(Ir pointer, std::int64_t bytes) {
  return ir_.CreateInBoundsPtrAdd(pointer, ir_.getInt64(bytes));
}

Ir RoutineEmitter::addressOf(Register place) {
  return isOwn(place) ? slots_[place - routine_.first]
                      : offset(registers_, place * std::int64_t{sizeof(Value)});
}

Ir RoutineEmitter::load(Register source) {
  const Type type = types_.of(source);
  if (source < 0 && type.isNumberOrUnset())
    return ir_.getInt64(program_.constants[~source].value.bits());
  return asValue(
      ir_.CreateLoad(type.isNumber() ? ir_.getDoubleTy() : ir_.getInt64Ty(), addressOf(source)));
}

Ir RoutineEmitter::loadNumber(Register source) {
  const Type type = types_.of(source);
  Ir value = load(source);
  return choose(
      isNumber(value, type), [&] { return asNumber(value); },
      [&] {
        if (type.isNumberOrUnset())
          return constant(0);
        // Plan 9 marks the string as a number.
        Ir number = callRuntime("rc_awk_number", ir_.getDoubleTy(), {lend(source)});
        takeBack(source);
        return number;
      });
}

llvm::SmallVector<Ir> RoutineEmitter::loadAll(std::int32_t list) {
  llvm::SmallVector<Ir> values;
  for (const Register source : program_.list(list))
    values.push_back(load(source));
  return values;
}

Ir RoutineEmitter::makeList(llvm::ArrayRef<Ir> values) {
  for (std::int64_t at = 0; Ir value : values)
    ir_.CreateStore(value, offset(list_, at++ * std::int64_t{sizeof(Value)}));
  return list_;
}

void RoutineEmitter::overwrite(Register target, Ir value) {
  ir_.CreateStore(types_.of(target).isNumber() ? asNumber(value) : asValue(value),
                  addressOf(target));
}

/// `value` is a double, or is already retained.
void RoutineEmitter::store(Register target, Ir value) {
  Ir old = load(target);
  overwrite(target, value);
  release(old, types_.of(target));
}

/// A slot whose address was given away could not become an LLVM value.
Ir RoutineEmitter::lend(Register variable) {
  if (!isOwn(variable))
    return addressOf(variable);
  ir_.CreateStore(load(variable), loan_);
  return loan_;
}

void RoutineEmitter::takeBack(Register variable) {
  if (isOwn(variable))
    overwrite(variable, ir_.CreateLoad(ir_.getInt64Ty(), loan_));
}

Ir RoutineEmitter::isNumber(Ir value, Type type) {
  if (type.isNumber() || !type.mayBeNumber())
    return ir_.getInt1(type.isNumber());
  return ir_.CreateICmpULT(value, ir_.getInt64(Value::bitsOf(Value::Tag::Unset)));
}

Ir RoutineEmitter::isText(Ir value) {
  return ir_.CreateICmpUGE(value, ir_.getInt64(Value::bitsOf(Value::Tag::String)));
}

Ir RoutineEmitter::retain(Ir value, Type type) {
  static_assert(offsetof(String, holders) == 0);
  if (type.mayBeText())
    when(isText(value), [&] {
      Ir string = ir_.CreateIntToPtr(ir_.CreateAnd(value, Value::pointerMask), ir_.getPtrTy());
      Ir holders = ir_.CreateLoad(ir_.getInt32Ty(), string);
      ir_.CreateStore(ir_.CreateAdd(holders, ir_.getInt32(1)), string);
    });
  return value;
}

/// In line, the rest of this would double the code and the time to compile it.
void RoutineEmitter::release(Ir value, Type type) {
  if (type.mayBeText())
    when(isText(value), [&] { callRuntime("rc_awk_release", ir_.getVoidTy(), {value}); });
}

Ir RoutineEmitter::callRuntime(const char* symbol, llvm::Type* result,
                               llvm::ArrayRef<Ir> arguments) {
  llvm::SmallVector<Ir> all = {machine_};
  llvm::append_range(all, arguments);
  const auto types = llvm::map_to_vector(all, [](Ir argument) { return argument->getType(); });
  llvm::FunctionCallee callee = function_->getParent()->getOrInsertFunction(
      symbol, llvm::FunctionType::get(result, types, /*isVarArg=*/false));
  llvm::cast<llvm::Function>(callee.getCallee())->setVisibility(llvm::Function::HiddenVisibility);
  return ir_.CreateCall(callee, all);
}

void RoutineEmitter::noteLine() {
  ir_.CreateStore(ir_.getInt32(line_), offset(gauges_, offsetof(Gauges, line)));
}

llvm::BasicBlock* RoutineEmitter::newBlock() {
  return llvm::BasicBlock::Create(ir_.getContext(), "", function_);
}

llvm::MDNode* RoutineEmitter::weights(bool isUsual) {
  llvm::MDBuilder builder(ir_.getContext());
  return isUsual ? builder.createLikelyBranchWeights() : builder.createUnlikelyBranchWeights();
}

Ir RoutineEmitter::choose(Ir condition, Make usual, Make otherwise, bool isLikely) {
  if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(condition))
    return known->isOne() ? usual() : otherwise();
  llvm::BasicBlock *first = newBlock(), *second = newBlock(), *join = newBlock();
  ir_.CreateCondBr(condition, first, second, isLikely ? weights(true) : nullptr);
  llvm::PHINode* result = nullptr;
  for (const auto& [block, make] : {std::pair(first, usual), std::pair(second, otherwise)}) {
    ir_.SetInsertPoint(block);
    Ir value = make();
    if (!result)
      result = llvm::PHINode::Create(value->getType(), 2, "", join);
    result->addIncoming(value, ir_.GetInsertBlock());
    ir_.CreateBr(join);
  }
  ir_.SetInsertPoint(join);
  return result;
}

void RoutineEmitter::when(Ir condition, llvm::function_ref<void()> body, bool isRare) {
  llvm::BasicBlock *then = newBlock(), *join = newBlock();
  ir_.CreateCondBr(condition, then, join, isRare ? weights(false) : nullptr);
  ir_.SetInsertPoint(then);
  body();
  ir_.CreateBr(join);
  ir_.SetInsertPoint(join);
}

} // namespace rc::awk
