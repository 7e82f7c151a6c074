#include "runtime/process/redirect.h"

#include "runtime/process/shell.h"

#include <fcntl.h>

namespace rc {

using Operation = ast::Redirection::Operation;

namespace {

int openOnDisk(Shell& shell, const Target& target, int flags, ChannelPtr& channel) {
  const char* path = target.path();
  if (std::optional number = descriptorNamed(shell.host, path)) {
    channel = shell.descriptors.get(*number);
    return channel ? 0 : -ENOENT;
  }
  if (std::string_view(path) == "/dev/null") {
    channel = std::make_shared<Channel>(Channel::Kind::Null);
    return 0;
  }
  // Opening a FIFO waits for its other end.
  if (struct stat status{}; shell.timeSlice.owner &&
                            shell.host.retry(&rc_host::stat, path, &status) == 0 &&
                            !S_ISREG(status.st_mode))
    mayBlock(shell);
  auto open = [&](const char* file) {
    int fd = -EINTR;
    while (fd == -EINTR) {
      shell.signals.actOnUnhandled();
      fd = shell.host.await(&rc_host::open, file, flags, 0666);
    }
    return fd;
  };
  const int fd = flags & O_CREAT ? shell.space.create(target, open) : open(path);
  if (fd < 0)
    return fd;
  channel = std::make_shared<Channel>(OwnedFd(shell.descriptors, fd));
  if (struct stat status{};
      (flags & O_ACCMODE) != O_RDONLY && shell.host.retry(&rc_host::fstat, fd, &status) == 0) {
    channel->isRegular = S_ISREG(status.st_mode);
    // It may be a program that a tool stands in for.
    if (status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH))
      shell.host.noteChange();
  }
  return 0;
}

ChannelPtr openEmbedded(Shell& shell, const Target& target) {
  struct stat status{};
  shell.space.status(target, status);
  ChannelPtr channel = channelOfFile(target.file.bytes, status);
  if (target.file.script != EmbeddedFile::noScript)
    channel->file->script = target.file.script;
  return channel;
}

} // namespace

ChannelPtr channelOfFile(std::string_view bytes, const struct stat& status) {
  auto channel = std::make_shared<Channel>(Channel::Kind::Filled);
  channel->bytes = bytes;
  channel->isRegular = true;
  channel->file = std::make_unique<Channel::File>(Channel::File{status});
  return channel;
}

int openChannel(Shell& shell, const char* path, int flags, ChannelPtr& channel) {
  // A tool may look for a file again and again, until another process makes it.
  spendTimeSlice(shell, 1);
  const Target target = shell.space.resolve(path);
  const bool writes = (flags & O_ACCMODE) != O_RDONLY;
  switch (target.kind) {
  case Target::Kind::Disk:
    return openOnDisk(shell, target, flags, channel);
  case Target::Kind::File:
    if (writes)
      return -EROFS;
    channel = openEmbedded(shell, target);
    return 0;
  case Target::Kind::Folder:
    return writes || openOnDisk(shell, target, flags, channel) != 0 ? -EISDIR : 0;
  case Target::Kind::Device:
    return target.device->open(target.place, flags, channel);
  case Target::Kind::Nowhere:
    break;
  }
  return target.failure;
}

void redirect(Shell& shell, Operation operation, int number, const Value& target) {
  if (operation == Operation::Here) {
    OwnedFd file;
    shell.signals.guardWrites();
    if (int failure = shell.descriptors.makeFile(firstOf(target), file))
      failSystem(shell, "can't make a here document", failure);
    return shell.descriptors.set(number, std::make_shared<Channel>(std::move(file)));
  }

  struct Mode {
    const char* arrow;
    int flags;
    /// plan9port leaves a blank line after most of these errors.
    const char* ending;
  };
  constexpr Mode modes[] = {{"<", O_RDONLY, "\n"},
                            {">", O_WRONLY | O_CREAT | O_TRUNC, "\n"},
                            {">>", O_WRONLY | O_CREAT | O_APPEND, ""},
                            {"<>", O_RDWR, "\n"}};
  const Mode& mode = modes[static_cast<int>(operation)];
  if (target.count != 1)
    failOnLength(shell, std::string(mode.arrow) +
                            (target.count ? " requires singleton" : " requires file") +
                            mode.ending);
  ChannelPtr channel;
  const int failure = openChannel(shell, target.word.data(), mode.flags, channel);
  if (failure == -EROFS && shell.space.resolve(target.word.data()).kind == Target::Kind::File)
    fail(shell, "can't open: " + errorText(failure) + ": the file is embedded in the program",
         firstOf(target));
  if (failure)
    failSystem(shell, "can't open", failure, firstOf(target));
  shell.descriptors.set(number, std::move(channel));
}

void duplicate(Shell& shell, int number, int original) {
  // As in plan9port, copying a closed descriptor changes nothing.
  if (ChannelPtr channel = shell.descriptors.get(original))
    shell.descriptors.set(number, std::move(channel));
}

} // namespace rc
