#include "driver/compile/bundle.h"

#include "driver/analysis/program.h"
#include "driver/analysis/uses.h"
#include "driver/support/files.h"
#include "driver/support/text.h"
#include "runtime/tools/support/tool.h"
#include "runtime/value/clean_name.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <sys/stat.h>

namespace rc::driver {
namespace {

/// The name in run-time messages. An absolute path would make the output depend on the folder that
/// it was built in, so only a debugger gets one.
std::string fileName(llvm::StringRef path, const Options& options) {
  if (llvm::sys::path::is_absolute(path) && !options.emission.debugInfo)
    return llvm::sys::path::filename(path).str();
  return path == "-" ? scriptName(path) : cleanName(path);
}

bool isRcScript(const Folder::Entry& entry) {
  // Linux reads no more of a `#!` line.
  const Source head = Source::file(std::string_view(entry.bytes).substr(0, 256));
  const std::string_view interpreter = interpreterOf(head.text());
  return S_ISREG(entry.mode) &&
         (interpreter.empty() ? entry.name.ends_with(".rc") : isOneOf(interpreter, "rc rcsh"));
}

/// A script that does not parse stays a plain file: the program may never run it.
void addScript(Bundle& bundle, Folder::Entry& entry, const Options& options) {
  if (options.script != "-" && llvm::sys::fs::equivalent(entry.path, options.script)) {
    entry.script = 0;
    return;
  }
  auto script = std::make_shared<const Script>(entry.path, entry.bytes);
  if (!script->errors.empty()) {
    if (!options.warnings.isQuiet())
      llvm::errs() << "rcc: warning: " << entry.path << ":" << script->errors.front().line
                   << ": not compiled, but embedded as it is: " << script->errors.front().message
                   << "\n";
    return;
  }
  entry.script = bundle.scripts.size();
  bundle.inputs.push_back({script.get(), "", options.emission.debugInfo ? entry.path : entry.name});
  bundle.scripts.push_back(std::move(script));
}

/// A program is taken to work beside its main script or at the top of the folder, and to have its
/// own commands in `$path`.
void addNames(llvm::StringSet<>& names, const Folder& folder, const Folder::Entry& entry,
              const Options& options) {
  if (!S_ISREG(entry.mode))
    return;
  names.insert(entry.name);
  names.insert(cleanName(paths::join(folder.at, entry.name)));
  llvm::StringRef path = entry.path;
  if (path.consume_front(cleanName(llvm::sys::path::parent_path(options.script)) + "/"))
    names.insert(path);
  if (std::string_view last = paths::lastOf(entry.name);
      (entry.mode & S_IXUSR) && !tools::find(last))
    names.insert(last);
}

bool addFolders(Bundle& bundle, const Options& options) {
  for (const Options::EmbeddedFolder& given : options.folders) {
    llvm::Expected<Folder> folder = readFolder(given, options);
    if (!folder)
      return fail(folder.takeError()) == 0;
    for (Folder::Entry& entry : folder->entries) {
      addNames(bundle.embeddedNames, *folder, entry, options);
      if (isRcScript(entry))
        addScript(bundle, entry, options);
    }
    bundle.folders.push_back(std::move(*folder));
  }
  return true;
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
    workspace.embed(main, bundle.inputs[i].label(), unitOf(bundle.scripts[i]));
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
  bundle.embeddedNames = options.embeddedNames();
  good = good && addFolders(bundle, options);

  UseFinder finder(options.lowering.tools, bundle.embeddedNames);
  for (const auto& script : bundle.scripts)
    finder.learnFunctions(*script);
  Workspace workspace(options.script);
  if (!bundle.scripts.empty())
    enrol(bundle, workspace);
  for (const auto& script : bundle.scripts)
    good &= diagnose(Program(workspace, *workspace.find(script->name)), options.warnings,
                     finder.lackingForms(*script), bundle.warnings);
  return good ? std::optional(std::move(bundle)) : std::nullopt;
}

} // namespace rc::driver
