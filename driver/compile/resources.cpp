#include "driver/compile/toolchain.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace rc::driver {
namespace {

/// Relative to rcc's own file, so that an installed tree can be moved.
std::string resource(const llvm::Twine& directory, const llvm::Twine& file = "") {
  static int anchor;
  llvm::SmallString<128> path(llvm::sys::fs::getMainExecutable("rcc", &anchor));
  llvm::sys::path::remove_filename(path);
  llvm::sys::path::remove_filename(path);
  llvm::sys::path::append(path, "lib/rcc", directory, file);
  return path.str().rtrim('/').str();
}

} // namespace

llvm::StringRef hostTarget() { return RCC_TARGET; }

std::string includeDirectory() { return resource("include"); }
std::string runtimeLibrary(llvm::StringRef target) { return resource(target, "librcc_runtime.a"); }
std::string fastPathBitcode(llvm::StringRef target) { return resource(target, "fast_paths.bc"); }

llvm::Error missingForTarget(llvm::StringRef target, llvm::StringRef file) {
  std::string suffix = target == hostTarget()          ? ""
                       : target.starts_with("aarch64") ? "-arm64-cross"
                                                       : "-amd64-cross";
  bool isOurs = file.starts_with(resource(target));
  return llvm::createStringError(
      "can't build for " + target + ": " + file + " is missing; install libc6-dev" + suffix +
      " and libstdc++-12-dev" + suffix + (isOurs ? ", then build and install rcc again" : ""));
}

} // namespace rc::driver
