#include "driver/compile/toolchain.h"

#include <clang/Basic/Diagnostic.h>
#include <clang/Basic/DiagnosticOptions.h>
#include <clang/Driver/Compilation.h>
#include <clang/Driver/Driver.h>
#include <clang/Driver/ToolChain.h>
#include <lld/Common/Driver.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/VirtualFileSystem.h>

LLD_HAS_DRIVER(elf)

namespace rc::driver {
namespace {

/// Clang's driver knows where each distribution keeps its C and C++ libraries. It is only asked for
/// the linker's arguments, and runs nothing.
llvm::Expected<std::vector<std::string>> linkerArguments(llvm::ArrayRef<const char*> request,
                                                         llvm::StringRef target) {
  clang::DiagnosticsEngine diagnostics(new clang::DiagnosticIDs, new clang::DiagnosticOptions,
                                       new clang::IgnoringDiagConsumer);
  clang::driver::Driver driver(RCC_CLANG, target, diagnostics);
  std::unique_ptr<clang::driver::Compilation> plan(driver.BuildCompilation(request));
  if (!plan || plan->getJobs().size() != 1)
    return llvm::createStringError("can't work out how to link for " + target);
  const clang::driver::ToolChain& toolChain = plan->getDefaultToolChain();
  for (const char* file : {"crt1.o", "crtbegin.o", "libc.a", "libstdc++.a"})
    if (!llvm::StringRef(toolChain.GetFilePath(file)).starts_with('/'))
      return missingForTarget(target, file);

  std::vector<std::string> arguments = {"ld.lld"};
  for (llvm::StringRef argument : plan->getJobs().begin()->getArguments())
    // crtbeginT.o makes the first throw sort all frames, though the linker has sorted them already.
    arguments.push_back(argument.ends_with("/crtbeginT.o") ? toolChain.GetFilePath("crtbegin.o")
                                                           : argument.str());
  return arguments;
}

} // namespace

llvm::Error link(llvm::ArrayRef<std::string> objects, const Options& options,
                 const std::string& output) {
  std::string runtime = runtimeLibrary(options.target);
  if (!llvm::sys::fs::exists(runtime))
    return missingForTarget(options.target, runtime);
  llvm::SmallVector<const char*> request = {
      RCC_CLANG, "--driver-mode=g++", "--no-default-config",
      "-o",      output.c_str(),      "-Wl,--gc-sections,--icf=safe,--threads=1,--build-id=none"};
  for (const std::string& object : objects)
    request.push_back(object.c_str());
  request.push_back(runtime.c_str());
  bool shared = options.emit == Options::Emit::Shared;
  if (shared)
    request.append({"-shared", "-Wl,-Bsymbolic"});
#ifdef RC_SANITIZE
  request.append({"-no-pie", "-fsanitize=address,undefined"});
#else
  if (shared)
    request.push_back("-Wl,--no-undefined");
  else // The library's handler for an uncaught exception brings in a demangler of 50 KB.
    request.append({"-static", "-Wl,--defsym=_ZN9__gnu_cxx27__verbose_terminate_handlerEv=abort"});
  if (!options.emission.debugInfo)
    request.push_back("-s");
#endif

  auto arguments = linkerArguments(request, options.target);
  if (!arguments)
    return arguments.takeError();
  std::vector<const char*> argv;
  for (const std::string& argument : *arguments)
    argv.push_back(argument.c_str());
  std::string messages;
  llvm::raw_string_ostream log(messages);
  if (lld::lldMain(argv, log, log, {{lld::Gnu, &lld::elf::link}}).retCode != 0)
    return llvm::createStringError("can't link: " + llvm::StringRef(messages).rtrim());
  return llvm::Error::success();
}

} // namespace rc::driver
