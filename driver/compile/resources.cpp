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
  const std::string suffix = target == hostTarget()          ? ""
                             : target.starts_with("aarch64") ? "-arm64-cross"
                                                             : "-amd64-cross";
  std::string remedy =
      "install libc6-dev" + suffix + " and libstdc++-" RCC_GCC_VERSION "-dev" + suffix;
  if (file.starts_with(resource(target)))
    remedy = suffix.empty() ? "install rcc again" : remedy + ", then build and install rcc again";
  return llvm::createStringError("can't build for " + target + ": " + file + " is missing; " +
                                 remedy);
}

} // namespace rc::driver
