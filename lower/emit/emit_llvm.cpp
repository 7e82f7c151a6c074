#include "lower/emit/emit_llvm.h"

#include <rcc/abi/layout.h>

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace rc {
namespace {

using ir::Op;
using ir::Operand;
using ir::Type;

static_assert(sizeof(Value) == 3 * sizeof(Size) && offsetof(Slot, value) == 0);

/// The module's constants and declarations, each made when first used.
class Globals {
public:
  Globals(const ir::Module& module, llvm::Module& out)
      : integer(llvm::Type::getInt64Ty(out.getContext())),
        pointer(llvm::PointerType::getUnqual(out.getContext())),
        nothing(llvm::Type::getVoidTy(out.getContext())),
        value(llvm::StructType::create({integer, integer, integer}, "Value")), module_(module),
        out_(out), texts_(module.texts.size()), constants_(module.constants.size()) {
    auto* type = llvm::ArrayType::get(pointer, module.names.size());
    names = global(llvm::Constant::getNullValue(type), "names");
    names->setConstant(false);
    Identifiers identifiers;
    for (const ir::Function& function : module.functions)
      functions.push_back(
          define(identifiers.make(function), llvm::Function::InternalLinkage, nothing, {pointer}));
  }

  llvm::Function* define(const llvm::Twine& name, llvm::GlobalValue::LinkageTypes linkage,
                         llvm::Type* result, llvm::ArrayRef<llvm::Type*> parameters) {
    auto* function = llvm::Function::Create(llvm::FunctionType::get(result, parameters, false),
                                            linkage, name, out_);
    // Errors unwind through it.
    function->setUWTableKind(llvm::UWTableKind::Default);
    return function;
  }

  llvm::Constant* text(std::size_t index) {
    return texts_[index] ? texts_[index] : texts_[index] = string(module_.texts[index]);
  }

  llvm::Constant* constant(std::size_t index) {
    if (constants_[index])
      return constants_[index];
    const ir::Words& words = module_.constants[index];
    llvm::SmallVector<llvm::Constant*> elements;
    for (const std::string& text : words)
      elements.push_back(word(text));
    llvm::Constant* head = words.size() > 1 ? record({global(record(elements), "words"), number(0)})
                           : words.size() == 1 ? elements.front()
                                               : word("");
    return constants_[index] = global(record({head, number(words.size())}), "list");
  }

  /// An `abi::Manifest`.
  llvm::Constant* program() {
    llvm::SmallVector<llvm::Constant*> spellings;
    for (std::size_t i = 0; i < module_.names.size(); ++i)
      spellings.push_back(string(module_.names[i]));
    auto* table =
        llvm::ConstantArray::get(llvm::ArrayType::get(pointer, spellings.size()), spellings);
    return global(
        record({global(table, "spellings"), names, number(spellings.size()), functions.front()}),
        "program");
  }

  llvm::Constant* number(std::uint64_t n) const { return llvm::ConstantInt::get(integer, n); }

  llvm::IntegerType* const integer;
  llvm::PointerType* const pointer;
  llvm::Type* const nothing;
  llvm::StructType* const value;
  llvm::GlobalVariable* names;
  std::vector<llvm::Function*> functions;

private:
  llvm::GlobalVariable* global(llvm::Constant* initial, const llvm::Twine& name) {
    // The dot keeps it apart from any name that an entry point may have.
    auto* variable = new llvm::GlobalVariable(
        out_, initial->getType(), true, llvm::GlobalValue::PrivateLinkage, initial, "." + name);
    variable->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
    variable->setAlignment(out_.getDataLayout().getABITypeAlign(initial->getType()));
    return variable;
  }
  llvm::Constant* record(llvm::ArrayRef<llvm::Constant*> fields) {
    return llvm::ConstantStruct::getAnon(out_.getContext(), fields);
  }
  llvm::Constant* string(llvm::StringRef text) {
    return global(llvm::ConstantDataArray::getString(out_.getContext(), text), "text");
  }
  llvm::Constant* word(llvm::StringRef text) {
    Word word = Word::borrow(text.data(), text.size());
    return record({word.isInline() ? number(word.head) : string(text), number(word.tail)});
  }

  const ir::Module& module_;
  llvm::Module& out_;
  std::vector<llvm::Constant*> texts_;
  std::vector<llvm::Constant*> constants_;
};

class FunctionEmitter {
public:
  FunctionEmitter(Globals& globals, const ir::Function& function, llvm::Function& out)
      : globals_(globals), function_(function), out_(out), builder_(out.getContext()),
        temporaries_(function.temporaries.size()) {}

  void run() {
    if (!function_.hot) {
      out_.addFnAttr(llvm::Attribute::OptimizeNone);
      out_.addFnAttr(llvm::Attribute::NoInline);
    }
    // Lists are written in 8-byte fields, and a 16-byte load of two such stores stalls.
    out_.addFnAttr(llvm::Attribute::NoImplicitFloat);
    out_.getArg(0)->setName("sh");
    builder_.SetInsertPoint(block("entry"));
    locate(function_.line);
    std::size_t parts = 0;
    forEachInstruction(function_.body, [&](const ir::Instruction& each) {
      if (llvm::is_contained(info(each.op).parameters, Type::Views))
        parts = std::max(parts, each.operands.size() + 1);
    });
    if (parts > 0)
      parts_ =
          builder_.CreateAlloca(llvm::ArrayType::get(globals_.pointer, parts), nullptr, "parts");
    if (function_.frameSize > 0) {
      frame_ = builder_.CreateAlloca(llvm::ArrayType::get(globals_.value, function_.frameSize + 1),
                                     nullptr, "t");
      callRuntime("enter", globals_.nothing,
                  {out_.getArg(0), frame_, globals_.number(function_.frameSize)});
    }
    region(function_.body);
    if (frame_)
      callRuntime("leave", globals_.nothing, {out_.getArg(0), frame_});
    builder_.CreateRetVoid();
  }

private:
  llvm::BasicBlock* block(llvm::StringRef name) {
    return llvm::BasicBlock::Create(out_.getContext(), name, &out_);
  }

  void locate(std::uint32_t line) {
    if (llvm::DISubprogram* scope = out_.getSubprogram())
      builder_.SetCurrentDebugLocation(llvm::DILocation::get(out_.getContext(), line, 0, scope));
  }

  void region(const ir::Region& region) {
    for (const ir::Instruction& instruction : region.body) {
      locate(instruction.origin.line);
      isControl(instruction.op) ? control(instruction) : call(instruction);
    }
  }

  /// Runs `body` and goes to `then` if the condition holds. Emission goes on where it does not.
  void when(Operand condition, const ir::Region& body, llvm::BasicBlock* then) {
    llvm::BasicBlock* yes = block("then");
    llvm::BasicBlock* no = block("else");
    builder_.CreateCondBr(builder_.CreateIsNotNull(valueOf(condition)), yes, no);
    builder_.SetInsertPoint(yes);
    region(body);
    builder_.CreateBr(then ? then : no);
    goOnAt(no);
  }

  void goOnAt(llvm::BasicBlock* next) {
    next->moveAfter(builder_.GetInsertBlock());
    builder_.SetInsertPoint(next);
  }

  void control(const ir::Instruction& instruction) {
    const std::vector<ir::Region>& regions = instruction.regions;
    if (instruction.op == Op::Invoke) {
      builder_.CreateCall(globals_.functions[instruction.operands[0].index], out_.getArg(0));
    } else if (instruction.op == Op::Scope) {
      region(regions[0]);
    } else if (instruction.op == Op::If) {
      when(instruction.operands[0], regions[0], nullptr);
    } else {
      // A loop is a switch with one case, whose body goes back to the test.
      bool loops = instruction.op == Op::Loop;
      llvm::BasicBlock* target = block(loops ? "loop" : "done");
      auto reachTarget = [&] {
        builder_.CreateBr(target);
        goOnAt(target);
      };
      if (loops)
        reachTarget();
      for (std::size_t i = 0; i < regions.size(); i += 2) {
        region(regions[i]);
        when(regions[i].yield, regions[i + 1], target);
      }
      if (!loops)
        reachTarget();
    }
  }

  void call(const ir::Instruction& instruction) {
    const ir::OpInfo& op = info(instruction.op);
    llvm::ArrayRef<Operand> operands = instruction.operands;
    llvm::SmallVector<llvm::Value*> arguments;
    for (Type parameter : op.parameters) {
      if (parameter == Type::Context || parameter == Type::Out) {
        arguments.push_back(parameter == Type::Context ? out_.getArg(0)
                                                       : valueOf(instruction.result));
      } else if (parameter == Type::Views) {
        for (std::size_t i = 0; i <= operands.size(); ++i)
          builder_.CreateStore(valueOf(i < operands.size() ? operands[i] : Operand()),
                               builder_.CreateConstInBoundsGEP1_64(globals_.pointer, parts_, i));
        arguments.push_back(parts_);
      } else {
        arguments.push_back(valueOf(operands.front()));
        operands = operands.drop_front();
      }
    }
    llvm::Type* result = op.result == Type::Name                             ? globals_.pointer
                         : op.result == Type::Int || op.result == Type::Bool ? globals_.integer
                                                                             : globals_.nothing;
    llvm::CallInst* call = callRuntime(op.name, result, arguments);
    // A debugger steps into an rc function only if no runtime code stands in between.
    if (instruction.op == Op::call && out_.getSubprogram())
      call->addFnAttr(llvm::Attribute::AlwaysInline);
    if (instruction.result)
      temporaries_[instruction.result.index] = call;
  }

  llvm::CallInst* callRuntime(llvm::StringRef name, llvm::Type* result,
                              llvm::ArrayRef<llvm::Value*> arguments) {
    llvm::SmallVector<llvm::Type*> types;
    for (llvm::Value* argument : arguments)
      types.push_back(argument->getType());
    llvm::SmallString<32> symbol({"rc_", name});
    llvm::CallInst* call =
        builder_.CreateCall(out_.getParent()->getOrInsertFunction(
                                symbol, llvm::FunctionType::get(result, types, false)),
                            arguments);
    if (function_.hot)
      call->addFnAttr(llvm::Attribute::AlwaysInline);
    return call;
  }

  llvm::Value* valueOf(Operand operand) {
    switch (operand.kind) {
    case Operand::Kind::Temporary: {
      unsigned slot = function_.temporaries[operand.index].slot;
      return slot > 0 ? builder_.CreateConstInBoundsGEP1_64(globals_.value, frame_, slot)
                      : temporaries_[operand.index];
    }
    case Operand::Kind::Integer:
      return globals_.number(operand.index);
    case Operand::Kind::Text:
      return globals_.text(operand.index);
    case Operand::Kind::Words:
      return globals_.constant(operand.index);
    case Operand::Kind::Name:
    case Operand::Kind::Variable:
      return builder_.CreateLoad(
          globals_.pointer,
          builder_.CreateConstInBoundsGEP1_64(globals_.pointer, globals_.names, operand.index));
    case Operand::Kind::Code:
      return globals_.functions[operand.index];
    default:
      return llvm::ConstantPointerNull::get(globals_.pointer);
    }
  }

  Globals& globals_;
  const ir::Function& function_;
  llvm::Function& out_;
  llvm::IRBuilder<> builder_;
  std::vector<llvm::Value*> temporaries_;
  llvm::Value* frame_ = nullptr;
  llvm::Value* parts_ = nullptr;
};

void defineEntry(Globals& globals, const std::string& entry, llvm::Module& out) {
  llvm::IRBuilder<> builder(out.getContext());
  llvm::SmallVector<llvm::Type*> types = {builder.getInt32Ty(), globals.pointer, globals.pointer};
  if (!entry.empty())
    types.insert(types.begin(), globals.pointer);
  // One of the script's own functions may have the name.
  if (llvm::Function* namesake = out.getFunction(entry))
    namesake->setName(entry + ".rc");
  llvm::Function* function = globals.define(
      entry.empty() ? "main" : entry, llvm::Function::ExternalLinkage, builder.getInt32Ty(), types);
  builder.SetInsertPoint(llvm::BasicBlock::Create(out.getContext(), "entry", function));
  llvm::SmallVector<llvm::Value*> arguments = {globals.program()};
  for (llvm::Argument& argument : function->args())
    arguments.push_back(&argument);
  types.insert(types.begin(), globals.pointer);
  llvm::FunctionCallee start =
      out.getOrInsertFunction(entry.empty() ? "rc_start" : "rc_start_embedded",
                              llvm::FunctionType::get(builder.getInt32Ty(), types, false));
  builder.CreateRet(builder.CreateCall(start, arguments));
}

void describeFunctions(const ir::Module& module, Globals& globals, llvm::Module& out) {
  llvm::DIBuilder builder(out);
  std::vector<llvm::DIFile*> files;
  files.reserve(module.scripts.size());
  // No real directory is named, so that the output is the same wherever it is built.
  for (const ir::Module::ScriptInfo& script : module.scripts)
    files.push_back(builder.createFile(script.file, "."));
  builder.createCompileUnit(llvm::dwarf::DW_LANG_C99, files.front(), "rcc", false, "", 0);
  llvm::DISubroutineType* type = builder.createSubroutineType(builder.getOrCreateTypeArray({}));
  llvm::SmallPtrSet<const llvm::Function*, 16> invoked;
  for (const ir::Function& function : module.functions)
    forEachInstruction(function.body, [&](const ir::Instruction& each) {
      if (each.op == Op::Invoke)
        invoked.insert(globals.functions[each.operands[0].index]);
    });
  for (auto [function, code] : llvm::zip(module.functions, globals.functions)) {
    using Role = ir::Function::Role;
    const bool isPart = function.role == Role::Part;
    if (function.role == Role::SetUp ||
        (isPart && !invoked.contains(code) && staysOnLine(function.body, function.line)))
      continue;
    llvm::DIFile* file = files[function.script];
    // `break f` is not to stop in the parts of f.
    const std::string name = function.name + (isPart ? ".part" : "");
    code->setSubprogram(builder.createFunction(file, name, "", file, function.line, type,
                                               function.line, llvm::DINode::FlagPrototyped,
                                               llvm::DISubprogram::SPFlagDefinition));
  }
  builder.finalize();
  out.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
}

} // namespace

void emitLlvm(const ir::Module& module, const EmitOptions& options, llvm::Module& out) {
  Globals globals(module, out);
  if (options.debugInfo)
    describeFunctions(module, globals, out);
  for (auto [function, code] : llvm::zip(module.functions, globals.functions))
    FunctionEmitter(globals, function, *code).run();
  defineEntry(globals, options.entry, out);
}

} // namespace rc
