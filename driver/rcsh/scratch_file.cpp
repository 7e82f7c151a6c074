#include "driver/rcsh/scratch_file.h"

#include "runtime/process/shell.h"

#include <unistd.h>

namespace rc {

ChannelPtr makeScratchFile(Shell& shell, const char* trouble) {
  OwnedFd file;
  if (int failure = shell.descriptors.makeFile({}, file))
    failSystem(shell, trouble, failure);
  return std::make_shared<Channel>(std::move(file));
}

std::string writtenTo(Shell& shell, Channel& file) {
  std::string text;
  shell.host.retry(&rc_host::lseek, file.fd, 0, SEEK_SET);
  readAll(shell, file, text);
  return text;
}

} // namespace rc
