#include "runtime/eval/tool_files.h"

#include "runtime/eval/tool_output.h"
#include "runtime/host/descriptor_names.h"
#include "runtime/process/redirect.h"
#include "runtime/process/shell.h"

#include <fcntl.h>

#include <climits>

namespace rc {
namespace {

using Kind = Target::Kind;
using Use = NameSpace::Use;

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
  int close() override {
    if (channel_.use_count() > 1)
      return 0;
    // A file of /env is read back when its channel goes.
    OwnedFd file = std::move(channel_->owner);
    channel_.reset();
    return file.close();
  }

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
  const Target target = shell.space.resolve(path);
  const std::optional<int> number =
      target.kind == Kind::Disk ? sight(shell.host, target.path()).descriptor : std::nullopt;
  if (!number)
    return openChannel(shell, path, flags, channel);
  channel = shell.descriptors.get(*number);
  return channel ? 0 : -ENOENT;
}

template <class Entry, class... Rest>
int ToolFiles::ask(Entry rc_host::* entry, const char* path, Rest... rest) {
  return isPerProcess(path) ? -ENOTSUP : static_cast<int>(shell_.host.retry(entry, path, rest...));
}

template <class Entry, class... Rest>
int ToolFiles::change(const Target& target, Entry rc_host::* entry, Rest... rest) {
  // As on a file system that keeps no modes or times.
  if (struct stat found{}; target.kind == Kind::Device)
    return shell_.space.status(target, found);
  if (int failure = NameSpace::checkChange(target))
    return failure;
  const int result = changed(ask(entry, target.path(), rest...));
  return result == -ENOENT && target.kind == Kind::Folder ? -EROFS : result;
}

template <class Make> int ToolFiles::make(const char* path, Make action) {
  const Target target = shell_.space.resolve(path, Use::Entry);
  if (target.kind == Kind::File || target.kind == Kind::Folder)
    return -EEXIST;
  if (int failure = NameSpace::checkChange(target))
    return failure;
  return isPerProcess(target.path()) ? -ENOTSUP : shell_.space.create(target, action);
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
  wasRefused_ |= failure == -EROFS && shell_.space.resolve(path).kind == Kind::File;
  if (!failure)
    file = std::make_unique<ToolOutput>(shell_, std::move(channel));
  return changed(failure);
}

int ToolFiles::createNew(const char* path, mode_t mode, std::unique_ptr<tools::Output>& file) {
  if (struct stat found{}; shell_.space.resolve(path).kind == Kind::Device)
    return status(path, found) == 0 ? -EEXIST : create(path, false, file);
  const int fd = make(path, [&](const char* place) {
    return ask(&rc_host::open, place, O_WRONLY | O_CREAT | O_EXCL, mode);
  });
  if (fd < 0)
    return fd;
  OwnedFd owner(shell_.descriptors, fd);
  file = std::make_unique<ToolOutput>(shell_, std::make_shared<Channel>(std::move(owner)));
  return changed(0);
}

int ToolFiles::status(const char* path, struct stat& status) {
  const Target target = shell_.space.resolve(path);
  if (target.kind != Kind::Disk)
    return shell_.space.status(target, status);
  path = target.path();
  const Sighting found = sight(shell_.host, path);
  if (found.descriptor && call_.standalone) {
    ChannelPtr channel = shell_.descriptors.get(*found.descriptor);
    return channel ? describeChannel(shell_, *channel, status) : -ENOENT;
  }
  status = found.status;
  return found.descriptor || isPerProcess(path) ? -ENOTSUP : found.failure;
}

int ToolFiles::linkStatus(const char* path, struct stat& status) {
  const Target target = shell_.space.resolve(path, Use::Entry);
  if (target.kind != Kind::Disk)
    return shell_.space.status(target, status);
  return unlessDescriptor(shell_, target.path(), ask(&rc_host::lstat, target.path(), &status));
}

int ToolFiles::access(const char* path, int mode) {
  const Target target = shell_.space.resolve(path);
  if (target.kind != Kind::Disk)
    return shell_.space.access(target, mode);
  return unlessDescriptor(shell_, target.path(), ask(&rc_host::access, target.path(), mode));
}

int ToolFiles::readLink(const char* path, std::string& target) {
  const Target link = shell_.space.resolve(path, Use::Entry);
  char buffer[PATH_MAX];
  int size = link.kind == Kind::Disk ? ask(&rc_host::readlink, link.path(), buffer, sizeof buffer)
                                     : -EINVAL;
  if (size < 0)
    return size;
  target.assign(buffer, size);
  return 0;
}

int ToolFiles::hasAttributes(const char* path) {
  const Target target = shell_.space.resolve(path, Use::Entry);
  if (target.kind != Kind::Disk)
    return 0;
  if (isPerProcess(target.path()))
    return -ENOTSUP;
  int size = ask(&rc_host::llistxattr, target.path(), nullptr, 0);
  return size == -ENOTSUP ? 0 : size;
}

int ToolFiles::workingDirectory(std::string& path) { return shell_.space.workingDirectory(path); }

int ToolFiles::listDirectory(const char* path, std::vector<std::string>& names) {
  return isPerProcess(path) ? -ENOTSUP : shell_.space.list(path, names);
}

mode_t ToolFiles::creationMask() { return shell_.host.creationMask(); }

int ToolFiles::makeDirectory(const char* path, mode_t mode) {
  return changed(make(path, [&](const char* place) { return ask(&rc_host::mkdir, place, mode); }));
}

int ToolFiles::makeLink(const char* existing, const char* path) {
  const Target old = shell_.space.resolve(existing, Use::Entry);
  if (old.kind == Kind::File || old.kind == Kind::Device)
    return -EXDEV;
  return changed(
      make(path, [&](const char* place) { return ask(&rc_host::link, old.path(), place); }));
}

int ToolFiles::makeSymbolicLink(const char* target, const char* path) {
  return changed(make(path, [&](const char* place) {
    return shell_.host.retry(&rc_host::symlink, target, place);
  }));
}

int ToolFiles::rename(const char* from, const char* to) {
  const Target source = shell_.space.resolve(from, Use::Entry);
  const Target target = shell_.space.resolve(to, Use::Entry);
  if (source.kind == Kind::Device || target.kind == Kind::Device)
    return -EXDEV;
  for (const Target* each : {&source, &target})
    if (each->kind != Kind::Disk)
      return each->kind == Kind::Nowhere ? each->failure : -EROFS;
  if (isPerProcess(target.path()))
    return -ENOTSUP;
  return changed(shell_.space.create(
      target, [&](const char* place) { return ask(&rc_host::rename, source.path(), place); }));
}

int ToolFiles::removeFile(const char* path) {
  const Target target = shell_.space.resolve(path, Use::Entry);
  if (target.kind == Kind::Device)
    return changed(target.device->remove(target.place));
  return target.kind == Kind::Folder ? -EISDIR : change(target, &rc_host::unlink);
}

int ToolFiles::removeDirectory(const char* path) {
  const Target target = shell_.space.resolve(path, Use::Entry);
  if (target.kind == Kind::Device)
    return -EPERM;
  return target.kind == Kind::Folder ? -EROFS : change(target, &rc_host::rmdir);
}

int ToolFiles::changeMode(const char* path, mode_t mode) {
  return change(shell_.space.resolve(path), &rc_host::chmod, mode);
}

int ToolFiles::changeOwner(const char* path, uid_t user, gid_t group) {
  return change(shell_.space.resolve(path, Use::Entry), &rc_host::lchown, user, group);
}

int ToolFiles::changeTimes(const char* path, const timespec times[2], int flags) {
  const Use use = flags & AT_SYMLINK_NOFOLLOW ? Use::Entry : Use::File;
  return change(shell_.space.resolve(path, use), &rc_host::utimensat, times, flags);
}

} // namespace rc
