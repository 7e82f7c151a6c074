// The functions of a program, and the table through which the runtime finds them.
#include "lower/awk/emit.h"

#include "lower/awk/routine_emitter.h"
#include "runtime/awk/code/packing.h"
#include "runtime/awk/native.h"

#include <llvm/ADT/StringMap.h>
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

/// Makes the rows of the table. A program's dialects have most of their contents in common.
class Rows {
public:
  explicit Rows(llvm::Module& module) : module_(module) {}

  llvm::Constant* of(const SeenProgram& seen) {
    const Program& program = *seen.program;
    const std::string packed = pack(program);
    const auto dialect = std::bit_cast<std::array<char, sizeof(Dialect)>>(program.dialect);
    Fields fields = {constant(seen.source), size(seen.source),
                     constant({dialect.data(), dialect.size()}), constant(packed), size(packed)};
    Fields& code = code_[fingerprintOf(program)];
    if (code.empty())
      code = emitCode(program);
    fields.append(code);
    return llvm::ConstantStruct::getAnon(fields);
  }

private:
  using Fields = llvm::SmallVector<llvm::Constant*, sizeof(Native) / sizeof(void*)>;

  Fields emitCode(const Program& program) {
    const Types types(program);
    const std::vector functions = declareRoutines(program, module_);
    for (std::size_t index = 0; index < functions.size(); ++index)
      RoutineEmitter(program, types, functions, index).emit();

    std::string takesText;
    for (Register global = 0; global < program.routines.front().first; ++global)
      takesText += static_cast<char>(types.of(global).mayBeText());
    return {functions[beginStage], functions[rulesStage], functions[endStage], constant(takesText)};
  }

  llvm::Constant* constant(llvm::StringRef bytes) {
    llvm::Constant*& global = constants_[bytes];
    if (!global) {
      auto* data = llvm::ConstantDataArray::getString(module_.getContext(), bytes, false);
      global = new llvm::GlobalVariable(module_, data->getType(), /*isConstant=*/true,
                                        llvm::GlobalValue::PrivateLinkage, data);
    }
    return global;
  }

  llvm::Constant* size(llvm::StringRef bytes) {
    return llvm::ConstantInt::get(llvm::Type::getInt64Ty(module_.getContext()), bytes.size());
  }

  llvm::Module& module_;
  std::map<std::uint64_t, Fields> code_;
  llvm::StringMap<llvm::Constant*> constants_;
};

} // namespace

std::uint64_t fingerprintOf(const Program& program) {
  std::uint64_t hash = program.habits.usesArguments;
  const auto add = [&](std::uint64_t bits) {
    hash = (hash ^ bits) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 29;
  };
  const auto addPair = [&](std::uint32_t one, std::uint32_t other) {
    add(std::uint64_t{one} << 32 | other);
  };
  addPair(program.code.size(), program.lists.size());
  addPair(program.routines.size(), program.constants.size());
  for (const Instruction& instruction : program.code) {
    addPair(static_cast<std::uint32_t>(instruction.op) * 2 + instruction.sense, instruction.line);
    addPair(instruction.operands[0], instruction.operands[1]);
    addPair(instruction.operands[2], instruction.operands[3]);
  }
  for (const Register listed : program.lists)
    add(listed);
  for (const Routine& routine : program.routines) {
    addPair(routine.begin, routine.parameters);
    addPair(routine.first, routine.size);
  }
  for (const Program::Constant& constant : program.constants)
    add(constant.value.bits() >> (constant.value.isNumber() ? 0 : Value::tagShift));
  for (const Register array : program.arrays)
    add(array);
  return hash;
}

void emitNatives(std::span<const SeenProgram> programs, llvm::Module& module) {
  static_assert(sizeof(Native) == 9 * sizeof(void*) && alignof(Dialect) == 1);
  Rows rows(module);
  std::vector<llvm::Constant*> entries;
  for (const SeenProgram& seen : programs)
    entries.push_back(rows.of(seen));
  llvm::Type* entry = entries.front()->getType();
  entries.push_back(llvm::Constant::getNullValue(entry));
  auto* type = llvm::ArrayType::get(entry, entries.size());
  auto* table = new llvm::GlobalVariable(module, type, /*isConstant=*/true,
                                         llvm::GlobalValue::ExternalLinkage,
                                         llvm::ConstantArray::get(type, entries), "rc_awk_natives");
  table->setVisibility(llvm::GlobalValue::HiddenVisibility);
}

} // namespace rc::awk
