#include "runtime/observe/attach/link.h"

#include <poll.h>
#include <sys/un.h>
#include <unistd.h>

#include <cstring>

namespace rc::visit {
namespace {

constexpr int socketFlags = SOCK_CLOEXEC | SOCK_NONBLOCK;

/// A message with room for the streams.
struct Envelope : msghdr {
  explicit Envelope(std::string_view bytes)
      : msghdr{}, contents{const_cast<char*>(bytes.data()), bytes.size()} {
    msg_iov = &contents;
    msg_iovlen = 1;
    msg_control = control;
    msg_controllen = sizeof control;
  }
  Envelope(const Envelope&) = delete;

  iovec contents;
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(Streams<int>))] = {};
};

} // namespace

int Link::open(Descriptors& table, int pid, int (*join)(int, const sockaddr*, socklen_t)) {
  const int fd = socket(AF_UNIX, SOCK_SEQPACKET | socketFlags, 0);
  if (fd < 0)
    return -errno;
  OwnedFd opened(table, fd);
  sockaddr_un address{.sun_family = AF_UNIX};
  const std::size_t size =
      ("rcc-attach/" + std::to_string(pid)).copy(address.sun_path + 1, sizeof address.sun_path - 1);
  if (join(fd, reinterpret_cast<sockaddr*>(&address), offsetof(sockaddr_un, sun_path) + 1 + size))
    return -errno;
  socket_ = std::move(opened);
  return 0;
}

int Link::listen(Descriptors& table) {
  return open(table, getpid(), [](int fd, const sockaddr* address, socklen_t size) {
    constexpr int backlog = 64;
    return bind(fd, address, size) < 0 ? -1 : ::listen(fd, backlog);
  });
}

int Link::connect(Descriptors& table, int pid) { return open(table, pid, ::connect); }

Link Link::accept(Descriptors& table) const {
  Link link;
  if (const int accepted = accept4(fd(), nullptr, nullptr, socketFlags); accepted >= 0)
    link.socket_ = OwnedFd(table, accepted);
  return link;
}

std::optional<int> Link::trustedPeer() const {
  ucred peer{};
  socklen_t size = sizeof peer;
  if (getsockopt(fd(), SOL_SOCKET, SO_PEERCRED, &peer, &size) < 0 || peer.uid != geteuid())
    return std::nullopt;
  return peer.pid;
}

bool Link::hasHungUp() const {
  pollfd state{fd(), 0, 0};
  return poll(&state, 1, 0) > 0;
}

int Link::send(std::string_view message, const Streams<int>* streams) const {
  Envelope envelope(message);
  if (streams) {
    cmsghdr* rights = CMSG_FIRSTHDR(&envelope);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(sizeof *streams);
    std::memcpy(CMSG_DATA(rights), streams, sizeof *streams);
  } else {
    envelope.msg_controllen = 0;
  }
  return sendmsg(fd(), &envelope, MSG_NOSIGNAL) < 0 ? -errno : 0;
}

int Link::receive(Descriptors& table, std::string& message, Streams<OwnedFd>& streams) const {
  const long size = recv(fd(), nullptr, 0, MSG_PEEK | MSG_TRUNC);
  if (size < 0)
    return -errno;
  message.resize(size);
  Envelope envelope(message);
  if (recvmsg(fd(), &envelope, MSG_CMSG_CLOEXEC) < 0)
    return -errno;
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&envelope); rights && rights->cmsg_type == SCM_RIGHTS)
    for (std::size_t i = 0; CMSG_LEN(i * sizeof(int)) < rights->cmsg_len; ++i) {
      int received = -1;
      std::memcpy(&received, CMSG_DATA(rights) + i * sizeof(int), sizeof received);
      // Padding leaves room for one too many.
      if (OwnedFd stream(table, received); i < streams.size())
        streams[i] = std::move(stream);
    }
  return 0;
}

} // namespace rc::visit
