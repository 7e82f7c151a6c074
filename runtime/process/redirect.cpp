#include "runtime/process/redirect.h"

#include "runtime/process/shell.h"

#include <fcntl.h>

namespace rc {

using Operation = ast::Redirection::Operation;

int openChannel(Shell& shell, const char* path, int flags, ChannelPtr& channel) {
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
  int fd = -EINTR;
  while (fd == -EINTR) {
    shell.signals.actOnUnhandled();
    fd = shell.host.await(&rc_host::open, path, flags, 0666);
  }
  if (fd < 0)
    return fd;
  channel = std::make_shared<Channel>(OwnedFd(shell.descriptors, fd));
  return 0;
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
    fail(shell, std::string(mode.arrow) +
                    (target.count ? " requires singleton" : " requires file") + mode.ending);
  ChannelPtr channel;
  if (int failure = openChannel(shell, target.word.data(), mode.flags, channel))
    failSystem(shell, "can't open", failure, firstOf(target));
  shell.descriptors.set(number, std::move(channel));
}

void duplicate(Shell& shell, int number, int original) {
  // As in plan9port, copying a closed descriptor changes nothing.
  if (ChannelPtr channel = shell.descriptors.get(original))
    shell.descriptors.set(number, std::move(channel));
}

} // namespace rc
