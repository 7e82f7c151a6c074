#include "runtime/eval/tool_files.h"

#include "runtime/eval/tool_output.h"
#include "runtime/host/descriptor_names.h"
#include "runtime/process/redirect.h"
#include "runtime/process/shell.h"

#include <fcntl.h>

#include <climits>

namespace rc {
namespace {

/// Whether the name would mean something else to a process of the tool's own.
bool isPerProcess(std::string_view path) {
  return path.starts_with("/dev/std") || path.starts_with("/dev/fd") ||
         path.starts_with("/proc/self") || path.starts_with("/proc/thread-self");
}

class ToolOutput final : public tools::Output {
public:
  ToolOutput(Shell& shell, ChannelPtr channel) : shell_(shell), channel_(std::move(channel)) {}

  int write(std::string_view bytes) override {
    const int failure = writeAll(shell_, *channel_, bytes);
    if (signalFor(shell_, failure) != 0)
      throw WriteFailure{failure};
    return failure;
  }

  /// One of the script's own descriptors stays open.
  int close() override { return channel_.use_count() == 1 ? channel_->owner.close() : 0; }

private:
  Shell& shell_;
  ChannelPtr channel_;
};

/// What seems to be missing may be a descriptor that the script has, and the process lacks.
int unlessDescriptor(Shell& shell, const char* path, int result) {
  return result == -ENOENT && descriptorInFolder(shell.host, path) ? -ENOTSUP : result;
}

} // namespace

int openAsProgram(Shell& shell, const char* path, int flags, ChannelPtr& channel) {
  const std::optional<int> number = sight(shell.host, path).descriptor;
  if (!number)
    return openChannel(shell, path, flags, channel);
  channel = shell.descriptors.get(*number);
  return channel ? 0 : -ENOENT;
}

template <class Entry, class... Rest>
int ToolFiles::ask(Entry rc_host::* entry, const char* path, Rest... rest) {
  return isPerProcess(path) ? -ENOTSUP : static_cast<int>(shell_.host.retry(entry, path, rest...));
}

int ToolFiles::changed(int result) {
  changed_ |= result == 0;
  return result;
}

int ToolFiles::open(const char* path, std::unique_ptr<tools::Input>& file) {
  if (struct stat found{}; !call_.standalone && std::string_view(path) != "/dev/null") {
    int result = status(path, found);
    if (result == -ENOTSUP || (result == 0 && !S_ISREG(found.st_mode) && !S_ISDIR(found.st_mode)))
      return -ENOTSUP;
  }
  ChannelPtr channel;
  int failure = (call_.standalone ? openAsProgram : openChannel)(shell_, path, O_RDONLY, channel);
  if (!failure)
    file = std::make_unique<ToolInput>(shell_, std::move(channel), writer_);
  return failure;
}

int ToolFiles::create(const char* path, bool appends, std::unique_ptr<tools::Output>& file) {
  ChannelPtr channel;
  int flags = O_WRONLY | O_CREAT | (appends ? O_APPEND : O_TRUNC);
  int failure = openAsProgram(shell_, path, flags, channel);
  if (!failure)
    file = std::make_unique<ToolOutput>(shell_, std::move(channel));
  return changed(failure);
}

int ToolFiles::createNew(const char* path, mode_t mode, std::unique_ptr<tools::Output>& file) {
  int fd = ask(&rc_host::open, path, O_WRONLY | O_CREAT | O_EXCL, mode);
  if (fd < 0)
    return fd;
  OwnedFd owner(shell_.descriptors, fd);
  file = std::make_unique<ToolOutput>(shell_, std::make_shared<Channel>(std::move(owner)));
  return changed(0);
}

int ToolFiles::status(const char* path, struct stat& status) {
  const Sighting found = sight(shell_.host, path);
  if (found.descriptor && call_.standalone) {
    ChannelPtr channel = shell_.descriptors.get(*found.descriptor);
    return channel ? describeChannel(shell_, *channel, status) : -ENOENT;
  }
  status = found.status;
  return found.descriptor || isPerProcess(path) ? -ENOTSUP : found.failure;
}

int ToolFiles::linkStatus(const char* path, struct stat& status) {
  return unlessDescriptor(shell_, path, ask(&rc_host::lstat, path, &status));
}

int ToolFiles::access(const char* path, int mode) {
  return unlessDescriptor(shell_, path, ask(&rc_host::access, path, mode));
}

int ToolFiles::readLink(const char* path, std::string& target) {
  char buffer[PATH_MAX];
  int size = ask(&rc_host::readlink, path, buffer, sizeof buffer);
  if (size < 0)
    return size;
  target.assign(buffer, size);
  return 0;
}

int ToolFiles::hasAttributes(const char* path) {
  if (isPerProcess(path))
    return -ENOTSUP;
  int size = ask(&rc_host::llistxattr, path, nullptr, 0);
  return size == -ENOTSUP ? 0 : size;
}

int ToolFiles::workingDirectory(std::string& path) { return shell_.host.workingDirectory(path); }

int ToolFiles::listDirectory(const char* path, std::vector<std::string>& names) {
  return isPerProcess(path) ? -ENOTSUP : shell_.host.listDirectory(path, names);
}

mode_t ToolFiles::creationMask() { return shell_.host.creationMask(); }

int ToolFiles::makeDirectory(const char* path, mode_t mode) {
  return changed(ask(&rc_host::mkdir, path, mode));
}

int ToolFiles::makeLink(const char* existing, const char* path) {
  return isPerProcess(path) ? -ENOTSUP : changed(ask(&rc_host::link, existing, path));
}

int ToolFiles::makeSymbolicLink(const char* target, const char* path) {
  return isPerProcess(path) ? -ENOTSUP
                            : changed(shell_.host.retry(&rc_host::symlink, target, path));
}

int ToolFiles::rename(const char* from, const char* to) {
  return isPerProcess(to) ? -ENOTSUP : changed(ask(&rc_host::rename, from, to));
}

int ToolFiles::removeFile(const char* path) { return changed(ask(&rc_host::unlink, path)); }

int ToolFiles::removeDirectory(const char* path) { return changed(ask(&rc_host::rmdir, path)); }

int ToolFiles::changeMode(const char* path, mode_t mode) {
  return changed(ask(&rc_host::chmod, path, mode));
}

int ToolFiles::changeOwner(const char* path, uid_t user, gid_t group) {
  return changed(ask(&rc_host::lchown, path, user, group));
}

int ToolFiles::changeTimes(const char* path, const timespec times[2], int flags) {
  return changed(ask(&rc_host::utimensat, path, times, flags));
}

} // namespace rc
