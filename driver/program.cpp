#include "driver/program.h"

#include "driver/files.h"
#include "driver/uses.h"
#include "runtime/clean_name.h"

#include <llvm/Support/Path.h>

namespace rc::driver {
namespace {

/// The name in run-time messages. An absolute path would make the output depend on the folder that
/// it was built in, so only a debugger gets one.
std::string fileName(llvm::StringRef path, const Options& options) {
  if (llvm::sys::path::is_absolute(path) && !options.emission.debugInfo)
    return llvm::sys::path::filename(path).str();
  return path == "-" ? scriptName(path) : cleanName(path);
}

} // namespace

std::optional<Program> loadProgram(const Options& options) {
  Program program;
  bool good = true;
  auto load = [&](llvm::StringRef name, llvm::StringRef path) {
    auto script = loadScript(path);
    if (!script) {
      good = fail(script.takeError()) == 0;
      return;
    }
    program.inputs.push_back({script->get(), name.str(), fileName(path, options)});
    program.scripts.push_back(std::move(*script));
  };
  load(llvm::sys::path::filename(scriptName(options.script)), options.script);
  for (const Options::Embedded& embedded : options.embedded)
    load(embedded.name, embedded.path);

  UseFinder finder(options);
  for (const auto& script : program.scripts)
    finder.learnFunctions(*script);
  for (const auto& script : program.scripts)
    good &= diagnose(*script, options.warnings, finder.lackingForms(*script));
  return good ? std::optional(std::move(program)) : std::nullopt;
}

} // namespace rc::driver
