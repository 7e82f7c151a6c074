// The functions of a program, and the table through which the runtime finds them.
#include "lower/awk/emit.h"

#include "lower/awk/routine_emitter.h"
#include "runtime/awk/native.h"

#include <llvm/IR/Module.h>

namespace rc::awk {
namespace {

/// Each takes the machine, its gauges and its registers, and then the routine's parameters.
std::vector<llvm::Function*> declareRoutines(const Program& program, llvm::Module& module) {
  llvm::IRBuilder<> types(module.getContext());
  std::vector<llvm::Function*> functions;
  for (const Routine& routine : program.routines) {
    const bool isStage = functions.size() < stageCount;
    llvm::SmallVector<llvm::Type*> parameters(3, types.getPtrTy());
    parameters.append(routine.parameters, types.getInt64Ty());
    auto* type = llvm::FunctionType::get(isStage ? types.getVoidTy() : types.getInt64Ty(),
                                         parameters, /*isVarArg=*/false);
    llvm::Function* function =
        llvm::Function::Create(type, llvm::Function::InternalLinkage, "awk", module);
    // Errors, and a subshell that forks midway, leave by exceptions.
    function->setUWTableKind(llvm::UWTableKind::Sync);
    functions.push_back(function);
  }
  return functions;
}

llvm::Constant* emitProgram(const Program& program, llvm::StructType* entry, llvm::Module& module) {
  const Types types(program);
  const std::vector functions = declareRoutines(program, module);
  for (std::size_t index = 0; index < functions.size(); ++index)
    RoutineEmitter(program, types, functions, index).emit();

  std::vector<std::uint8_t> takesText(program.routines.front().first);
  for (Register global = 0; std::uint8_t& flag : takesText)
    flag = types.of(global++).mayBeText();
  llvm::Constant* bytes = llvm::ConstantDataArray::get(module.getContext(), takesText);
  return llvm::ConstantStruct::get(
      entry, llvm::ConstantInt::get(entry->getElementType(0), fingerprintOf(program)),
      functions[beginStage], functions[rulesStage], functions[endStage],
      new llvm::GlobalVariable(module, bytes->getType(), /*isConstant=*/true,
                               llvm::GlobalValue::PrivateLinkage, bytes));
}

} // namespace

void emitNatives(std::span<const std::unique_ptr<Program>> programs, llvm::Module& module) {
  llvm::IRBuilder<> types(module.getContext());
  llvm::Type* pointer = types.getPtrTy();
  auto* entry = llvm::StructType::get(types.getInt64Ty(), pointer, pointer, pointer, pointer);
  static_assert(sizeof(Native) == 5 * sizeof(void*));

  std::vector<llvm::Constant*> entries;
  for (const auto& program : programs)
    entries.push_back(emitProgram(*program, entry, module));
  entries.push_back(llvm::Constant::getNullValue(entry));
  auto* type = llvm::ArrayType::get(entry, entries.size());
  auto* table = new llvm::GlobalVariable(module, type, /*isConstant=*/true,
                                         llvm::GlobalValue::ExternalLinkage,
                                         llvm::ConstantArray::get(type, entries), "rc_awk_natives");
  table->setVisibility(llvm::GlobalValue::HiddenVisibility);
}

} // namespace rc::awk
