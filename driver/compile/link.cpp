#include "driver/compile/toolchain.h"

#include "driver/support/llvm_versions.h"

#include <clang/Basic/Diagnostic.h>
#include <clang/Driver/Compilation.h>
#include <clang/Driver/Driver.h>
#include <clang/Driver/ToolChain.h>
#include <lld/Common/Driver.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/VirtualFileSystem.h>

LLD_HAS_DRIVER(elf)

namespace rc::driver {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Clang's driver knows where each distribution keeps its C and C++ libraries. It is only asked for
/// the linker's arguments, and runs nothing.
struct LinkPlan {
  LinkPlan(llvm::ArrayRef<const char*> request, llvm::StringRef target)
      : driver(RCC_CLANG, target, diagnostics), compilation(driver.BuildCompilation(request)) {}

  /// Gives the bare name if there is no such file.
  std::string find(const char* file) const {
    return compilation->getDefaultToolChain().GetFilePath(file);
  }

  clang::DiagnosticsEngine diagnostics{new clang::DiagnosticIDs, defaultDiagnosticOptions(),
                                       new clang::IgnoringDiagConsumer};
  clang::driver::Driver driver;
  std::unique_ptr<clang::driver::Compilation> compilation;
};

bool isCompleteGcc(const std::string& folder) {
  return fs::exists(folder + "/crtbegin.o") && fs::exists(folder + "/libstdc++.a");
}

/// The folder of the GCC that the runtime was built with, or else of the newest that has the C++
/// library. Left to itself, Clang takes the newest even if that is only for C.
std::optional<std::string> chooseGcc(llvm::ArrayRef<const char*> request, llvm::StringRef target) {
  if (target == hostTarget() && isCompleteGcc(RCC_GCC_FOLDER))
    return RCC_GCC_FOLDER;
  const std::string newest = LinkPlan(request, target).find("crtbegin.o");
  std::optional<std::string> best;
  std::error_code error;
  for (fs::directory_iterator each(path::parent_path(path::parent_path(newest)), error), end;
       !error && each != end; each.increment(error))
    if (isCompleteGcc(each->path()) &&
        (!best || llvm::StringRef(each->path()).compare_numeric(*best) > 0))
      best = each->path();
  return best;
}

llvm::Expected<std::vector<std::string>> linkerArguments(llvm::SmallVector<const char*> request,
                                                         llvm::StringRef target) {
  const std::optional gcc = chooseGcc(request, target);
  const std::string choice = "--gcc-install-dir=" + gcc.value_or("");
  if (gcc)
    request.push_back(choice.c_str());
  const LinkPlan plan(request, target);
  if (plan.compilation->getJobs().size() != 1)
    return llvm::createStringError("can't work out how to link for " + target);
  for (const char* file : {"crt1.o", "crtbegin.o", "libc.a", "libstdc++.a"})
    if (!path::is_absolute(plan.find(file)))
      return missingForTarget(target, file);

  std::vector<std::string> arguments = {"ld.lld"};
  for (llvm::StringRef argument : plan.compilation->getJobs().begin()->getArguments())
    // crtbeginT.o makes the first throw sort all frames, though the linker has sorted them already.
    arguments.push_back(argument.ends_with("/crtbeginT.o") ? plan.find("crtbegin.o")
                                                           : argument.str());
  return arguments;
}

} // namespace

llvm::Error link(llvm::ArrayRef<std::string> objects, const Options& options,
                 const std::string& output) {
  std::string runtime = runtimeLibrary(options.target);
  if (!fs::exists(runtime))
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
