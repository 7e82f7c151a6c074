#include "driver/compile/output.h"

#include "driver/support/files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Signals.h>

#include <sys/mman.h>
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

/// As GCC spells a file name for make and Ninja.
std::string escapeForMake(llvm::StringRef path) {
  std::string escaped;
  for (char c : path) {
    if (c == ' ' || c == '\t' || c == '#' || c == ':')
      escaped += '\\';
    escaped.append(c == '$' ? 2 : 1, c);
  }
  return escaped;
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
    std::string rule = escapeForMake(options.output) + ":";
    for (const std::string& input : prerequisitesOf(bundle, options))
      rule += input == "-" ? "" : " " + escapeForMake(input);
    if (llvm::Error error = writeAtomically(options.depfile, rule + "\n", 0666))
      return error;
  }
  bool runs = options.emit == Options::Emit::Executable || options.emit == Options::Emit::Shared;
  return writeAtomically(options.output, bytes, runs ? 0777 : 0666);
}

llvm::Error execute(llvm::StringRef bytes, const Options& options) {
  // A file in memory leaves nothing behind, and runs where /tmp is mounted noexec.
  int fd = memfd_create("rcc-run", MFD_CLOEXEC);
  std::error_code error = llvm::errnoAsErrorCode();
  if (fd >= 0) {
    llvm::raw_fd_ostream out(fd, /*shouldClose=*/false, /*unbuffered=*/true);
    error = (out << bytes, out.error());
    out.clear_error();
  }
  if (!error) {
    std::vector<const char*> argv = {options.script.c_str()};
    argv.insert(argv.end(), options.scriptArguments.begin(), options.scriptArguments.end());
    argv.push_back(nullptr);
    // A signal that was ignored when rcc started must be ignored by the script.
    llvm::sys::unregisterHandlers();
    fexecve(fd, const_cast<char* const*>(argv.data()), environ);
    error = llvm::errnoAsErrorCode();
  }
  return llvm::createStringError("can't run " + scriptName(options.script) + ": " +
                                 error.message());
}

} // namespace rc::driver
