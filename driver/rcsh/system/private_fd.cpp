#include "driver/rcsh/system/private_fd.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

namespace rc {
namespace {

std::vector<int>& registered() {
  static std::vector<int> fds;
  return fds;
}

} // namespace

PrivateFd::PrivateFd(int fd) : fd_(fd) {
  constexpr int aloof = 100;
  if (int moved = fcntl(fd, F_DUPFD_CLOEXEC, aloof); moved >= 0)
    close(std::exchange(fd_, moved));
  registered().insert(std::ranges::lower_bound(registered(), fd_), fd_);
}

PrivateFd::~PrivateFd() {
  if (std::erase(registered(), fd_))
    close(fd_);
}

std::span<const int> PrivateFd::all() { return registered(); }

void PrivateFd::closeAll() {
  for (int fd : std::exchange(registered(), {}))
    close(fd);
}

} // namespace rc
