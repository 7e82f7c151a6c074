#include "driver/support/files.h"

#include "driver/support/llvm_versions.h"

#include <llvm/Support/MemoryBuffer.h>

#include <climits>
#include <csignal>
#include <cstdio>
#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

namespace rc::driver {
namespace {

llvm::Error fileError(llvm::StringRef name, const llvm::Twine& cause) {
  return llvm::createStringError(name + ": " + cause);
}

llvm::Error systemError(llvm::StringRef name) { return fileError(name, std::strerror(errno)); }

/// With its final slash.
std::string directoryOf(const std::string& path) {
  std::size_t slash = path.rfind('/');
  return slash == std::string::npos ? "./" : path.substr(0, slash + 1);
}

/// The name that `path` leads to, which need not exist. Nothing for the likes of /dev/stdout,
/// whose links in /proc stand for open files and not for names.
std::optional<std::string> followLinks(std::string path) {
  char buffer[PATH_MAX];
  for (ssize_t size = 0; (size = readlink(path.c_str(), buffer, sizeof buffer)) > 0;) {
    std::string directory = directoryOf(path);
    struct statfs system{};
    if (statfs(directory.c_str(), &system) == 0 && system.f_type == PROC_SUPER_MAGIC)
      return std::nullopt;
    path = (buffer[0] == '/' ? "" : directory) + std::string(buffer, size);
  }
  return path;
}

bool writeAll(int descriptor, llvm::StringRef bytes) {
  while (!bytes.empty()) {
    ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR)
      return false;
    bytes = bytes.drop_front(std::max<ssize_t>(written, 0));
  }
  return true;
}

/// Some file systems report a full disk only on closing.
llvm::Error writeAndClose(llvm::StringRef name, int descriptor, llvm::StringRef bytes) {
  if (writeAll(descriptor, bytes))
    return close(descriptor) == 0 ? llvm::Error::success() : systemError(name);
  llvm::Error error = systemError(name);
  close(descriptor);
  return error;
}

struct Attributes {
  mode_t mode;
  uid_t owner = -1;
  gid_t group = -1;
};

llvm::Error replace(llvm::StringRef name, const std::string& target, llvm::StringRef bytes,
                    Attributes attributes) {
  if (access(target.c_str(), W_OK) != 0 && errno != ENOENT)
    return systemError(name);

  // An interrupt waits until the temporary file has been renamed or removed.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  auto unblock = atScopeExit([&] { sigprocmask(SIG_SETMASK, &before, nullptr); });

  std::string temporary = directoryOf(target) + ".rcc-XXXXXX";
  int descriptor = mkostemp(temporary.data(), O_CLOEXEC);
  if (descriptor < 0)
    return systemError(name);
  auto discard = atScopeExit([&] { unlink(temporary.c_str()); });

  // Only root can give a file away, and some file systems have no permissions to set.
  std::ignore = fchown(descriptor, attributes.owner, attributes.group);
  fchmod(descriptor, attributes.mode);
  if (llvm::Error error = writeAndClose(name, descriptor, bytes))
    return error;
  if (rename(temporary.c_str(), target.c_str()) != 0)
    return systemError(name);
  discard.release();
  return llvm::Error::success();
}

void printError(const std::string& message) {
  writeAll(STDERR_FILENO, "rcc: error: " + message + "\n");
}

} // namespace

std::string scriptName(llvm::StringRef path) { return path == "-" ? "<stdin>" : path.str(); }

llvm::Expected<std::string> readScript(llvm::StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path, /*IsText=*/false,
                                                   /*RequiresNullTerminator=*/false);
  if (!buffer)
    return fileError(scriptName(path), buffer.getError().message());
  if ((*buffer)->getBufferSize() > Source::maxSize)
    return fileError(scriptName(path), "too large for a script; the limit is 4 GiB");
  return (*buffer)->getBuffer().str();
}

llvm::Expected<std::unique_ptr<Script>> loadScript(llvm::StringRef path) {
  llvm::Expected<std::string> bytes = readScript(path);
  if (!bytes)
    return bytes.takeError();
  return std::make_unique<Script>(scriptName(path), *bytes);
}

llvm::Error writeAtomically(llvm::StringRef path, llvm::StringRef bytes, unsigned mode) {
  if (path == "-")
    return writeAll(STDOUT_FILENO, bytes) ? llvm::Error::success() : systemError("<stdout>");

  // This also finds a loop of links, before they are followed.
  struct stat status{};
  bool exists = stat(path.str().c_str(), &status) == 0;
  if (!exists && errno != ENOENT)
    return systemError(path);

  std::optional<std::string> target = followLinks(path.str());
  if (!target || (exists && !S_ISREG(status.st_mode))) {
    int descriptor = open(path.str().c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    return descriptor < 0 ? systemError(path) : writeAndClose(path, descriptor, bytes);
  }
  mode_t mask = umask(0);
  umask(mask);
  return replace(path, *target, bytes, {mode & ~mask});
}

llvm::Error rewriteAtomically(llvm::StringRef path, llvm::StringRef bytes) {
  struct stat status{};
  if (stat(path.str().c_str(), &status) != 0)
    return systemError(path);
  std::optional<std::string> target = followLinks(path.str());
  if (!target || !S_ISREG(status.st_mode))
    return fileError(path, "only a regular file can be rewritten");
  return replace(path, *target, bytes, {status.st_mode & ALLPERMS, status.st_uid, status.st_gid});
}

int fail(llvm::Error error) {
  printError(llvm::toString(std::move(error)));
  return 1;
}

int usageError(const llvm::Twine& message) {
  printError(message.str());
  return 2;
}

} // namespace rc::driver
