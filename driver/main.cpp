// rcc: chooses among its commands.
#include "driver/cache/launcher.h"
#include "driver/compile/compile.h"
#include "driver/compile/deps.h"
#include "driver/compile/keeper.h"
#include "driver/compile/output.h"
#include "driver/compile/toolchain.h"
#include "driver/format/format.h"
#include "driver/lsp/server.h"
#include "driver/support/files.h"
#include "lower/passes/passes.h"

#include <llvm/Support/Signals.h>
#include <llvm/Support/thread.h>

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

namespace rc::driver {
namespace {

using Arguments = llvm::ArrayRef<const char*>;

/// Room for trees that nest to the parser's limit, and for chains of calls as long as a script. All
/// of it counts against `ulimit -v`, used or not.
unsigned stackSize() {
  rlimit addressSpace{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &addressSpace);
  return std::min<rlim_t>(256 << 20, addressSpace.rlim_cur / 8);
}

/// Takes the place of LLVM's abort. It allocates nothing.
[[noreturn]] void giveUp(const char* cause) {
  std::fprintf(stderr, "rcc: error: %s\n", cause);
  llvm::sys::RunInterruptHandlers();
  _exit(1);
}

void prepareForShortage() {
  // The one thread that works would reserve 64 MB at a time for a heap of its own.
  mallopt(M_ARENA_MAX, 1);
  llvm::install_fatal_error_handler([](void*, const char* cause, bool) { giveUp(cause); });
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { giveUp("out of memory"); });
  llvm::install_out_of_memory_new_handler();
}

int finish(llvm::Error error) { return error ? fail(std::move(error)) : 0; }

std::string answer(const Options& options) {
  switch (options.query) {
  case Options::Query::Version:
    return "rcc " RCC_VERSION "\n";
  case Options::Query::IncludeDirectory:
    return includeDirectory() + "\n";
  case Options::Query::Runtime:
    return runtimeLibrary(options.target) + "\n";
  case Options::Query::Passes: {
    std::string text;
    for (const ir::Pass& pass : ir::passTable())
      text += pass.name.str() + std::string(12 - pass.name.size(), ' ') + pass.summary.str() +
              (pass.required ? " (required)\n" : "\n");
    return text;
  }
  default:
    return helpText;
  }
}

int compileMain(Arguments arguments, Command command) {
  llvm::Expected<Options> options = parseOptions(arguments, command);
  if (!options)
    return usageError(llvm::toString(options.takeError()));
  if (options->query != Options::Query::None)
    return finish(writeAtomically("-", answer(*options), 0));
  if (command == Command::Compile)
    if (llvm::Error error = checkOutputs(*options))
      return usageError(llvm::toString(std::move(error)));

  const Keeper keeper = command == Command::Run ? Keeper(arguments, *options) : Keeper();
  std::optional<Bundle> bundle = loadBundle(*options);
  if (!bundle)
    return 1;
  if (command == Command::Deps)
    return finish(writeAtomically("-", listDependencies(*bundle, *options), 0));
  for (const Folder& folder : bundle->folders)
    options->lowering.folders.push_back({folder.at, folder.image()});
  llvm::Expected<std::string> bytes = compile(*bundle, *options);
  if (!bytes)
    return fail(bytes.takeError());
  keeper.keep(*bytes, bundle->warnings);
  return finish(command == Command::Run ? execute(*bytes, *options)
                                        : writeOutputs(*bytes, *bundle, *options));
}

int dispatch(Arguments arguments) {
  llvm::StringRef first = arguments.empty() ? "" : arguments.front();
  if (first == "check")
    return checkMain(arguments.drop_front());
  if (first == "fmt")
    return formatMain(arguments.drop_front());
  if (first == "--lsp")
    return lspMain(arguments.drop_front());
  if (first == "deps")
    return compileMain(arguments.drop_front(), Command::Deps);
  if (first == "run")
    return compileMain(arguments.drop_front(), Command::Run);
  return compileMain(arguments, Command::Compile);
}

} // namespace
} // namespace rc::driver

int rcc_main(const char* resources, int argc, const char** argv) {
  using namespace rc::driver;
  setResourceFolder(resources);
  prepareForShortage();
  int code = 0;
  llvm::thread(std::optional(stackSize()), [&] {
    code = dispatch({argv + (argc > 0), argv + argc});
  }).join();
  return code;
}
