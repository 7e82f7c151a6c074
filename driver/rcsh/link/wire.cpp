#include "driver/rcsh/link/wire.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace rc {
namespace {

bool isPassing(int error) { return error == EAGAIN || error == EINTR; }

} // namespace

Wire::Wire(int input, int output) : input_(input), output_(output) {
  for (int fd : {input, output})
    fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) | O_NONBLOCK);
}

void Wire::send(std::string_view bytes) {
  unsent_ += bytes;
  write();
}

void Wire::write() {
  if (unsent() == 0)
    return;
  const long size = ::write(output_, unsent_.data() + written_, unsent());
  // Nobody is listening. What the other end said last is still to be read.
  written_ += size >= 0 ? size : isPassing(errno) ? 0 : unsent();
  if (written_ >= unsent())
    unsent_.erase(0, std::exchange(written_, 0));
}

bool Wire::exchange() {
  write();
  char buffer[16 << 10];
  const long size = read(input_, buffer, sizeof buffer);
  if (size > 0)
    reader.add({buffer, static_cast<std::size_t>(size)});
  return size > 0 || (size < 0 && isPassing(errno));
}

std::vector<pollfd> Wire::sources() const {
  return {{input_, POLLIN}, {unsent() > 0 ? output_ : -1, POLLOUT}};
}

} // namespace rc
