#include "driver/compile/compile.h"

#include "driver/compile/namesakes.h"
#include "driver/compile/toolchain.h"
#include "driver/support/files.h"
#include "frontend/dump.h"
#include "lower/ir/print.h"
#include "lower/passes/passes.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Signals.h>

namespace rc::driver {
namespace {

using Emit = Options::Emit;

/// For Clang and lld, which write only to named files.
class ScratchFile {
public:
  llvm::Error create(llvm::StringRef suffix) {
    llvm::SmallString<128> name;
    if (std::error_code error = llvm::sys::fs::createTemporaryFile("rcc", suffix, name))
      return llvm::createStringError("can't make a temporary file: " + error.message());
    path = std::string(name);
    remover_.setFile(path);
    llvm::sys::RemoveFileOnSignal(path);
    return llvm::Error::success();
  }

  llvm::Expected<std::string> read() const {
    auto buffer = llvm::MemoryBuffer::getFile(path);
    if (!buffer)
      return llvm::createFileError(path, buffer.getError());
    return (*buffer)->getBuffer().str();
  }

  std::string path;

private:
  llvm::FileRemover remover_;
};

std::string dumpTrees(const Bundle& bundle) {
  std::string text;
  for (const auto& script : bundle.scripts)
    for (const Line& line : script->lines)
      if (!line.commands->commands.empty())
        text += dump(*line.commands, Positions::Show);
  return text;
}

llvm::Error optimise(ir::Module& module, const Options& options) {
  auto enabled = [&](const ir::Pass& pass) {
    // A debugger can step into an rc function only through a direct call.
    bool wanted = options.optimise || (options.emission.debugInfo && pass.name == "calls");
    return wanted && !options.disabledPasses.contains(pass.name);
  };
  auto after = [&](const ir::Pass& pass) {
    if (options.printedPasses.contains(pass.name))
      print(module, llvm::errs() << "; after " << pass.name << "\n");
  };
  if (std::optional problem = runPasses(module, enabled, after))
    return llvm::createStringError("internal error: invalid IR " + *problem);
  return llvm::Error::success();
}

llvm::Error writeObject(ir::Module& module, const Options& options, const std::string& path) {
  if (options.backend == Options::Backend::Cpp)
    return compileWithClang(module, options, path);
  auto bytes = compileWithLlvm(module, options);
  return bytes ? writeAtomically(path, *bytes, 0600) : bytes.takeError();
}

llvm::Expected<std::string> build(const Bundle& bundle, ir::Module& module,
                                  const Options& options) {
  ScratchFile object;
  if (llvm::Error error = object.create("o"))
    return error;
  if (llvm::Error error = writeObject(module, options, object.path))
    return error;
  if (options.emit == Emit::Object)
    return object.read();

  std::vector objects = {object.path};
  ScratchFile awk;
  if (const AwkPrograms programs = findAwkPrograms(bundle, options); !programs.empty()) {
    auto bytes = compileAwk(programs, options);
    if (llvm::Error error = bytes ? awk.create("o") : bytes.takeError())
      return error;
    if (llvm::Error error = writeAtomically(awk.path, *bytes, 0600))
      return error;
    objects.push_back(awk.path);
  }
  ScratchFile linked;
  if (llvm::Error error = linked.create("out"))
    return error;
  if (llvm::Error error = link(objects, options, linked.path))
    return error;
  llvm::Expected<std::string> program = linked.read();
  if (program && options.emission.debugInfo)
    return withoutNamesakes(*program, module);
  return program;
}

} // namespace

llvm::Expected<std::string> compile(const Bundle& bundle, const Options& options) {
  if (options.emit == Emit::Ast)
    return dumpTrees(bundle);
  ir::Module module = lower(bundle.inputs, options.lowering);
  if (options.emit == Emit::Cpp) {
    auto source = cppSource(module, options);
    if (!source)
      return source.takeError();
    return std::move(source->text);
  }
  // C++ is written from the IR as it stands, which still has the shape of the script.
  if (options.backend == Options::Backend::Llvm || options.emitsText())
    if (llvm::Error error = optimise(module, options))
      return error;
  if (options.emit == Emit::Ir) {
    std::string text;
    llvm::raw_string_ostream out(text);
    print(module, out);
    return text;
  }
  initialiseTargets();
  return options.emit == Emit::Llvm ? compileWithLlvm(module, options)
                                    : build(bundle, module, options);
}

} // namespace rc::driver
