#include "driver/compile/output.h"

#include "driver/support/files.h"
#include "runtime/host/linux.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Signals.h>

#include <sys/stat.h>
#include <unistd.h>

namespace rc::driver {
namespace {

std::vector<std::string> inputsOf(const Options& options) {
  std::vector<std::string> paths = {options.script};
  for (const Options::Embedded& embedded : options.embedded)
    paths.push_back(embedded.path);
  return paths;
}

/// A folder is listed for the sake of files that may be added to it, unless the build changes it.
std::vector<std::string> prerequisitesOf(const Bundle& bundle, const Options& options) {
  auto holds = [](const std::string& folder, const std::string& file) {
    const llvm::StringRef parent = llvm::sys::path::parent_path(file);
    return llvm::sys::fs::equivalent(folder, parent.empty() ? "." : parent);
  };
  std::vector<std::string> paths = inputsOf(options);
  for (const Folder& folder : bundle.folders)
    for (const Folder::Entry& entry : folder.entries)
      if (S_ISDIR(entry.mode)
              ? !holds(entry.path, options.output) && !holds(entry.path, options.depfile)
              : entry.script != 0)
        paths.push_back(entry.path);
  return paths;
}

/// As GCC spells a file name for make and Ninja, but with `;` and `|` hidden from make too. Ninja
/// has no spelling for those: it takes the file to be missing, and builds again.
std::string escapeForMake(llvm::StringRef path, bool isTarget) {
  std::string escaped;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const char c = path[i];
    // make takes the quoting off a semicolon twice.
    const int rounds =
        c == ';' ? 2 : llvm::StringRef(" \t#:").contains(c) || (c == '|' && !isTarget);
    const std::size_t backslashes = i - path.take_front(i).rtrim('\\').size();
    escaped.append((backslashes + 1) * ((1 << rounds) - 1), '\\');
    escaped.append(c == '$' ? 2 : 1, c);
  }
  return escaped;
}

llvm::Expected<std::string> dependencyRule(const Bundle& bundle, const Options& options) {
  std::vector<std::string> inputs = prerequisitesOf(bundle, options);
  std::erase(inputs, "-");
  // With `=` in its first prerequisite, make would read the rule as an assignment.
  if (!inputs.empty() && llvm::is_contained(inputs.front(), '='))
    inputs.insert(inputs.begin(), "/dev/null");
  std::string rule = escapeForMake(options.output, /*isTarget=*/true) + ":";
  for (const std::string& input : inputs)
    rule += " " + escapeForMake(input, /*isTarget=*/false);
  for (llvm::StringRef name :
       llvm::concat<const std::string>(inputs, llvm::ArrayRef(options.output)))
    if (name.contains('\n') || name.ends_with('\\'))
      return llvm::createStringError(name + ": a depfile can't hold a name that has a newline or "
                                            "ends in a backslash");
  return rule + "\n";
}

} // namespace

llvm::Error checkOutputs(const Options& options) {
  for (const std::string& input : inputsOf(options))
    for (const std::string& output : {options.output, options.depfile})
      if (llvm::sys::fs::is_regular_file(output) && output != "-" &&
          llvm::sys::fs::equivalent(input == "-" ? "/dev/stdin" : input, output))
        return llvm::createStringError(output + ": the output would overwrite the script " +
                                       scriptName(input));
  if (options.depfile == options.output)
    return llvm::createStringError(options.output + ": the depfile would overwrite the output");
  return llvm::Error::success();
}

llvm::Error writeOutputs(llvm::StringRef bytes, const Bundle& bundle, const Options& options) {
  if (!options.depfile.empty()) {
    llvm::Expected<std::string> rule = dependencyRule(bundle, options);
    if (llvm::Error error = rule ? writeAtomically(options.depfile, *rule, 0666) : rule.takeError())
      return error;
  }
  bool runs = options.emit == Options::Emit::Executable || options.emit == Options::Emit::Shared;
  return writeAtomically(options.output, bytes, runs ? 0777 : 0666);
}

llvm::Error execute(llvm::StringRef bytes, const Options& options) {
  // A file in memory leaves nothing behind, and runs where /tmp is mounted noexec.
  int result = linux_host::openConstant(nullptr, bytes.data(), bytes.size(), 0700);
  if (result >= 0) {
    std::vector<const char*> argv = {options.script.c_str()};
    argv.insert(argv.end(), options.scriptArguments.begin(), options.scriptArguments.end());
    argv.push_back(nullptr);
    // A signal that was ignored when rcc started must be ignored by the script.
    llvm::sys::unregisterHandlers();
    result = linux_host::checked(fexecve(result, const_cast<char* const*>(argv.data()), environ));
  }
  return llvm::createStringError("can't run " + scriptName(options.script) + ": " +
                                 std::strerror(-result));
}

} // namespace rc::driver
