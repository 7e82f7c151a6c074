#include "driver/compile/toolchain.h"

#include <llvm/Support/Path.h>

namespace rc::driver {
namespace {

llvm::StringRef folder;

std::string resource(const llvm::Twine& directory, const llvm::Twine& file = "") {
  llvm::SmallString<128> path(folder);
  llvm::sys::path::append(path, directory, file);
  return path.str().rtrim('/').str();
}

} // namespace

llvm::StringRef hostTarget() { return RCC_TARGET; }

void setResourceFolder(llvm::StringRef path) { folder = path; }
std::string resourceFolder() { return folder.str(); }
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
