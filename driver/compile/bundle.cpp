#include "driver/compile/bundle.h"

#include "driver/analysis/program.h"
#include "driver/analysis/uses.h"
#include "driver/support/files.h"
#include "runtime/value/clean_name.h"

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

const Unit& enrol(const Bundle& bundle, Workspace& workspace) {
  // One file may be embedded under several names, and be the main script as well.
  auto unitOf = [&](const std::shared_ptr<const Script>& script) -> const Unit& {
    const Unit* known = workspace.find(script->name);
    return known ? *known : workspace.add(script);
  };
  const Unit& main = unitOf(bundle.scripts.front());
  for (std::size_t i = 1; i < bundle.scripts.size(); ++i)
    workspace.embed(main, bundle.inputs[i].name, unitOf(bundle.scripts[i]));
  return main;
}

std::optional<Bundle> loadBundle(const Options& options) {
  Bundle bundle;
  bool good = true;
  auto load = [&](llvm::StringRef name, llvm::StringRef path) {
    auto script = loadScript(path);
    if (!script) {
      good = fail(script.takeError()) == 0;
      return;
    }
    bundle.inputs.push_back({script->get(), name.str(), fileName(path, options)});
    bundle.scripts.push_back(std::move(*script));
  };
  load(llvm::sys::path::filename(scriptName(options.script)), options.script);
  for (const Options::Embedded& embedded : options.embedded)
    load(embedded.name, embedded.path);

  UseFinder finder(options.lowering.tools, options.embeddedNames());
  for (const auto& script : bundle.scripts)
    finder.learnFunctions(*script);
  Workspace workspace(options.script);
  if (!bundle.scripts.empty())
    enrol(bundle, workspace);
  for (const auto& script : bundle.scripts)
    good &= diagnose(Program(workspace, *workspace.find(script->name)), options.warnings,
                     finder.lackingForms(*script));
  return good ? std::optional(std::move(bundle)) : std::nullopt;
}

} // namespace rc::driver
