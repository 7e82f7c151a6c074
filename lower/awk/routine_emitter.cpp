// Instructions.
#include "lower/awk/routine_emitter.h"

#include "runtime/awk/run/gauges.h"
#include "runtime/awk/run/operations.h"

#include <llvm/IR/Intrinsics.h>

namespace rc::awk {

using Ir = llvm::Value*;

RoutineEmitter::RoutineEmitter(const Program& program, const Types& types,
                               llvm::ArrayRef<llvm::Function*> functions, std::size_t index)
    : program_(program), types_(types), functions_(functions), index_(index),
      routine_(program.routines[index]), function_(functions[index]), ir_(function_->getContext()),
      machine_(function_->getArg(0)), gauges_(function_->getArg(1)),
      registers_(function_->getArg(2)) {}

void RoutineEmitter::emit() {
  const auto code =
      llvm::ArrayRef(program_.code).slice(routine_.begin, routine_.end - routine_.begin);
  ir_.SetInsertPoint(newBlock());
  enter();
  for (const Instruction& each : code)
    if (isBranch(each) && !blocks_.contains(&each + each.operands[0]))
      blocks_[&each + each.operands[0]] = newBlock();
  llvm::BasicBlock* exit = newBlock();
  result_ = llvm::PHINode::Create(ir_.getInt64Ty(), 1, "", exit);

  for (const Instruction& each : code) {
    if (llvm::BasicBlock* block = blocks_.lookup(&each)) {
      block->moveAfter(ir_.GetInsertBlock());
      ir_.CreateBr(block);
      ir_.SetInsertPoint(block);
    }
    line_ = each.line;
    instruction(each);
  }
  ir_.CreateUnreachable();

  ir_.SetInsertPoint(exit);
  for (Register own = routine_.first; own < routine_.first + routine_.size; ++own)
    release(load(own), types_.of(own));
  index_ < stageCount ? ir_.CreateRetVoid() : ir_.CreateRet(result_);
}

void RoutineEmitter::enter() {
  for (Register own = routine_.first; own < routine_.first + routine_.size; ++own)
    slots_.push_back(
        ir_.CreateAlloca(types_.of(own).isNumber() ? ir_.getDoubleTy() : ir_.getInt64Ty()));
  const std::size_t longest = std::max<std::size_t>(program_.longestList, routine_.parameters);
  list_ = ir_.CreateAlloca(llvm::ArrayType::get(ir_.getInt64Ty(), longest));
  loan_ = ir_.CreateAlloca(ir_.getInt64Ty());

  const llvm::SmallVector<Ir> parameters(
      llvm::make_pointer_range(llvm::drop_begin(function_->args(), 3)));
  if (index_ >= stageCount) {
    // Deep recursion goes on in the evaluator, which needs no native stack.
    Ir limit = ir_.CreateLoad(ir_.getPtrTy(), offset(gauges_, offsetof(Gauges, stackLimit)));
    llvm::BasicBlock *deep = newBlock(), *shallow = newBlock();
    ir_.CreateCondBr(ir_.CreateICmpULT(loan_, limit), deep, shallow, weights(false));
    ir_.SetInsertPoint(deep);
    ir_.CreateRet(
        callRuntime("rc_awk_evaluate", ir_.getInt64Ty(),
                    {ir_.getInt32(index_), makeList(parameters), ir_.getInt64(parameters.size())}));
    ir_.SetInsertPoint(shallow);
    tick();
  }
  for (Register index = 0; index < routine_.size; ++index) {
    const Register own = routine_.first + index;
    overwrite(own, static_cast<std::size_t>(index) < parameters.size()
                       ? retain(parameters[index], types_.of(own))
                       : ir_.getInt64(Value().bits()));
  }
}

void RoutineEmitter::instruction(const Instruction& instruction) {
  if (const Signature* signature = signatureOf(instruction.op))
    return operation(instruction, *signature);
  const Register result = instruction.operands[0], left = instruction.operands[1],
                 right = instruction.operands[2];
  switch (instruction.op) {
  case Op::move:
    return store(result, retain(load(left), types_.of(left)));
  case Op::number:
    return store(result, loadNumber(left));
  case Op::negate:
    return store(result, ir_.CreateFNeg(loadNumber(left)));
  case Op::truncate:
    return store(result, truncate(loadNumber(left)));
  case Op::jump:
    return branch(instruction, ir_.getTrue());
  case Op::test:
    return branch(instruction, truth(left));
  case Op::less:
  case Op::lessOrEqual:
  case Op::equal:
    return branch(instruction, compare(instruction.op, left, right));
  case Op::call:
    return store(result, call(instruction));
  case Op::leave:
    return leave(result);
  default:
    break;
  }
  Ir one = loadNumber(left);
  Ir other = loadNumber(right);
  store(result, instruction.op == Op::add        ? ir_.CreateFAdd(one, other)
                : instruction.op == Op::subtract ? ir_.CreateFSub(one, other)
                : instruction.op == Op::multiply ? ir_.CreateFMul(one, other)
                : instruction.op == Op::divide   ? divide(one, other)
                                                 : modulo(one, other));
}

void RoutineEmitter::operation(const Instruction& instruction, const Signature& signature) {
  llvm::SmallVector<Ir> arguments;
  std::optional<Register> lent;
  for (std::size_t index = signature.firstOperand(); const Passing how : signature.parameters) {
    const std::int32_t operand = instruction.operands[index++];
    if (how == Passing::List) {
      const auto values = loadAll(operand);
      arguments.append({makeList(values), ir_.getInt64(values.size())});
    } else if (how == Passing::Variable) {
      lent = operand;
      arguments.push_back(lend(operand));
    } else {
      arguments.push_back(how == Passing::Constant ? ir_.getInt32(operand)
                          : how == Passing::Number ? loadNumber(operand)
                                                   : load(operand));
    }
  }
  noteLine();
  Ir result = callRuntime(signature.symbol,
                          signature.result == Passing::Nothing  ? ir_.getVoidTy()
                          : signature.result == Passing::Answer ? ir_.getInt8Ty()
                          : signature.result == Passing::Number ? ir_.getDoubleTy()
                                                                : ir_.getInt64Ty(),
                          arguments);
  if (lent)
    takeBack(*lent);
  if (signature.result == Passing::Answer)
    branch(instruction, ir_.CreateIsNotNull(result));
  else if (signature.result != Passing::Nothing)
    store(instruction.operands[0], result);
}

void RoutineEmitter::branch(const Instruction& instruction, Ir answer) {
  const std::int32_t distance = instruction.operands[0];
  llvm::BasicBlock *taken = newBlock(), *next = newBlock();
  ir_.CreateCondBr(answer, instruction.sense ? taken : next, instruction.sense ? next : taken);
  ir_.SetInsertPoint(taken);
  if (distance <= 0)
    tick();
  ir_.CreateBr(blocks_.lookup(&instruction + distance));
  ir_.SetInsertPoint(next);
}

Ir RoutineEmitter::divide(Ir dividend, Ir divisor) {
  return choose(
      ir_.CreateFCmpUNE(divisor, constant(0)), [&] { return ir_.CreateFDiv(dividend, divisor); },
      [&] {
        noteLine();
        return callRuntime("rc_awk_divide", ir_.getDoubleTy(), {dividend, divisor});
      });
}

/// As in the evaluator, but a constant divisor now costs a multiplication at most.
Ir RoutineEmitter::modulo(Ir dividend, Ir divisor) {
  const auto whole = [&](Ir number) {
    // A number that is out of range gives any bits, which then do not convert back to it.
    Ir bits = ir_.CreateFPToSI(number, ir_.getInt64Ty());
    return ir_.CreateAnd(ir_.CreateFreeze(bits),
                         static_cast<std::uint64_t>(largestQuickDividend) - 1);
  };
  const auto isExact = [&](Ir integer, Ir number) {
    return ir_.CreateICmpEQ(asValue(ir_.CreateSIToFP(integer, ir_.getDoubleTy())), asValue(number));
  };
  Ir left = whole(dividend);
  Ir right = whole(divisor);
  return choose(
      ir_.CreateAnd({isExact(left, dividend), isExact(right, divisor), ir_.CreateIsNotNull(right)}),
      [&] { return ir_.CreateSIToFP(ir_.CreateURem(left, right), ir_.getDoubleTy()); },
      [&] {
        noteLine();
        return callRuntime("rc_awk_modulo", ir_.getDoubleTy(), {dividend, divisor});
      });
}

/// The first x86-64 has no instruction for this, and the library's function is slow.
Ir RoutineEmitter::truncate(Ir number) {
  Ir magnitude = ir_.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, number);
  return choose(
      ir_.CreateFCmpOLT(magnitude, constant(0x1p52)),
      [&] {
        Ir whole = ir_.CreateSIToFP(ir_.CreateFPToSI(number, ir_.getInt64Ty()), ir_.getDoubleTy());
        return ir_.CreateBinaryIntrinsic(llvm::Intrinsic::copysign, whole, number);
      },
      [&] { return number; });
}

Ir RoutineEmitter::truth(Register source) {
  const Type type = types_.of(source);
  if (type.isNumberOrUnset())
    return ir_.CreateFCmpUNE(loadNumber(source), constant(0));
  Ir value = load(source);
  return choose(
      isNumber(value, type), [&] { return ir_.CreateFCmpUNE(asNumber(value), constant(0)); },
      [&] { return ir_.CreateIsNotNull(callRuntime("rc_awk_truth", ir_.getInt8Ty(), {value})); },
      /*isLikely=*/false);
}

Ir RoutineEmitter::compare(Op op, Register left, Register right) {
  Ir one = load(left);
  Ir other = load(right);
  // Whatever is not a number is a NaN.
  const bool mayBeNumbers = types_.of(left).mayBeNumber() && types_.of(right).mayBeNumber();
  return choose(
      mayBeNumbers ? ir_.CreateFCmpORD(asNumber(one), asNumber(other)) : ir_.getFalse(),
      [&] {
        return ir_.CreateFCmp(op == Op::less    ? llvm::CmpInst::FCMP_OLT
                              : op == Op::equal ? llvm::CmpInst::FCMP_OEQ
                                                : llvm::CmpInst::FCMP_OLE,
                              asNumber(one), asNumber(other));
      },
      [&] {
        const unsigned orders = (op != Op::equal ? less : 0) | (op != Op::less ? equal : 0);
        Ir order = callRuntime("rc_awk_compare", ir_.getInt8Ty(), {one, other});
        return ir_.CreateIsNotNull(ir_.CreateAnd(order, orders));
      });
}

/// The function retains its own arguments.
Ir RoutineEmitter::call(const Instruction& instruction) {
  llvm::Function* callee = functions_[instruction.operands[1]];
  llvm::SmallVector<Ir> arguments = {machine_, gauges_, registers_};
  arguments.append(loadAll(instruction.operands[2]));
  arguments.resize(callee->arg_size(), ir_.getInt64(Value().bits()));
  return ir_.CreateCall(callee, arguments);
}

void RoutineEmitter::leave(Register result) {
  Ir value = retain(load(result), types_.of(result));
  result_->addIncoming(value, ir_.GetInsertBlock());
  ir_.CreateBr(result_->getParent());
  ir_.SetInsertPoint(newBlock());
}

void RoutineEmitter::tick() {
  Ir gauge = offset(gauges_, offsetof(Gauges, fuel));
  Ir fuel = ir_.CreateSub(ir_.CreateLoad(ir_.getInt32Ty(), gauge), ir_.getInt32(1));
  ir_.CreateStore(fuel, gauge);
  when(
      ir_.CreateIsNeg(fuel), [&] { callRuntime("rc_awk_refuel", ir_.getVoidTy()); },
      /*isRare=*/true);
}

} // namespace rc::awk
