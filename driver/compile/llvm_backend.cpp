#include "driver/compile/toolchain.h"
#include "driver/support/llvm_versions.h"
#include "lower/awk/emit.h"
#include "lower/emit/emit_llvm.h"

#include <llvm-c/Error.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Linker/Linker.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

namespace rc::driver {
namespace {

/// The IR passes have done what is particular to rc, and the fast paths come optimised. What is
/// left is to fit those to their constant arguments.
constexpr const char* pipeline =
    "always-inline,elim-avail-extern,"
    "function(sroa,early-cse<memssa>,simplifycfg,instcombine<no-verify-fixpoint>,"
    "jump-threading,dse,simplifycfg),strip-dead-prototypes";

/// awk's checks of types are plain comparisons, and what is left of them is known at few places.
constexpr const char* awkPipeline =
    "function(sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,simplifycfg)";

llvm::Error runPipeline(llvm::Module& module, const char* passes, llvm::TargetMachine& machine) {
  // The C interface spares this file the pass builder's headers, which double its build time.
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef error = LLVMRunPasses(llvm::wrap(&module), passes,
                                     reinterpret_cast<LLVMTargetMachineRef>(&machine), options);
  LLVMDisposePassBuilderOptions(options);
  return llvm::unwrap(error);
}

llvm::Error inlineFastPaths(llvm::Module& module, llvm::TargetMachine& machine,
                            llvm::StringRef target) {
  auto buffer = llvm::MemoryBuffer::getFile(fastPathBitcode(target));
  if (!buffer)
    return missingForTarget(target, fastPathBitcode(target));
  auto fastPaths = llvm::parseBitcodeFile(**buffer, module.getContext());
  if (!fastPaths)
    return fastPaths.takeError();
  // Calls that stay calls go to the copies in the runtime.
  for (llvm::Function& function : **fastPaths)
    if (!function.isDeclaration())
      function.setLinkage(llvm::Function::AvailableExternallyLinkage);
  if (llvm::Linker::linkModules(module, std::move(*fastPaths), llvm::Linker::LinkOnlyNeeded))
    return llvm::createStringError("can't link " + fastPathBitcode(target));
  return runPipeline(module, pipeline, machine);
}

bool hasHotCode(const ir::Module& module) {
  return llvm::any_of(module.functions, [](const ir::Function& each) { return each.hot; });
}

/// Makes a module with `emit`, improves it with `improve`, and gives its object file or its text.
llvm::Expected<std::string>
generate(llvm::StringRef name, const Options& options, bool optimises,
         llvm::function_ref<void(llvm::Module&)> emit,
         llvm::function_ref<llvm::Error(llvm::Module&, llvm::TargetMachine&)> improve) {
  const TargetTriple triple(llvm::Triple::normalize(options.target));
  std::string problem;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, problem);
  if (!target)
    return llvm::createStringError(problem);
  std::unique_ptr<llvm::TargetMachine> machine(target->createTargetMachine(
      triple, "generic", "", {},
      options.emission.entry.empty() ? llvm::Reloc::Static : llvm::Reloc::PIC_, std::nullopt,
      optimises ? llvm::CodeGenOptLevel::Less : llvm::CodeGenOptLevel::None));
  // On AArch64, the selector that LLVM prefers for unoptimised code is several times slower.
  machine->setGlobalISel(false);

  llvm::LLVMContext context;
  context.setDiscardValueNames(!options.emitsText());
  llvm::Module code(name, context);
  code.setTargetTriple(triple);
  code.setDataLayout(machine->createDataLayout());
  emit(code);
  if (llvm::raw_string_ostream report(problem); llvm::verifyModule(code, &report))
    return llvm::createStringError("internal error: invalid LLVM IR: " + problem);
  if (llvm::Error error = improve(code, *machine))
    return error;

  llvm::SmallString<0> bytes;
  llvm::raw_svector_ostream out(bytes);
  if (options.emitsText()) {
    code.print(out, nullptr);
  } else {
    llvm::legacy::PassManager passes;
    if (machine->addPassesToEmitFile(passes, out, nullptr, llvm::CodeGenFileType::ObjectFile))
      return llvm::createStringError("LLVM can't write an object file for " + options.target);
    passes.run(code);
  }
  return std::string(bytes);
}

} // namespace

bool deservesOptimiser(const ir::Module& module) {
  constexpr std::size_t huge = 100'000;
  std::size_t size = 0;
  for (const ir::Function& function : module.functions)
    size += sizeOf(function);
  return hasHotCode(module) && size < huge;
}

void initialiseTargets() {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64Target();
  LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64AsmPrinter();
}

llvm::Expected<std::string> compileWithLlvm(const ir::Module& module, const Options& options) {
  return generate(
      module.scripts.front().file, options, deservesOptimiser(module),
      [&](llvm::Module& code) { emitLlvm(module, options.emission, code); },
      [&](llvm::Module& code, llvm::TargetMachine& machine) {
        return hasHotCode(module) || options.emission.debugInfo
                   ? inlineFastPaths(code, machine, options.target)
                   : llvm::Error::success();
      });
}

llvm::Expected<std::string> compileAwk(const AwkPrograms& programs, const Options& options) {
  return generate(
      "awk", options, /*optimises=*/true,
      [&](llvm::Module& code) { awk::emitNatives(programs, code); },
      [](llvm::Module& code, llvm::TargetMachine& machine) {
        return runPipeline(code, awkPipeline, machine);
      });
}

} // namespace rc::driver
