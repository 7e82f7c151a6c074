// The socket between a visitor and a program, which carries one request and its replies.
//
// Its name is in Linux's abstract name space, so it goes with the process however that ends. Anyone
// may connect to such a name, or take it, and so each end asks the kernel who the other is. Only a
// program with a process of its own is attachable, so these calls do not go through a host.
#pragma once

#include "runtime/host/descriptors.h"

#include <sys/socket.h>

#include <array>
#include <csignal>

namespace rc::visit {

/// A visitor sends this until it is admitted. By default it is ignored, and rc has no name for it.
inline constexpr int knock = SIGURG;

/// A visitor's standard input, output and error.
template <class Fd> using Streams = std::array<Fd, 3>;

/// Calls that give an int give 0 or a negated errno value. None blocks.
class Link {
public:
  Link() = default;

  int listen(Descriptors& table);
  int connect(Descriptors& table, int pid);
  /// Not open if nobody is waiting.
  Link accept(Descriptors& table) const;

  /// The process at the other end, if it is this user's.
  std::optional<int> trustedPeer() const;
  bool hasHungUp() const;

  int send(std::string_view message, const Streams<int>* streams = nullptr) const;
  /// The message is empty if the other end has gone. The streams stay closed if none came.
  int receive(Descriptors& table, std::string& message, Streams<OwnedFd>& streams) const;

  int fd() const { return socket_.get(); }
  explicit operator bool() const { return static_cast<bool>(socket_); }

private:
  int open(Descriptors& table, int pid, int (*join)(int, const sockaddr*, socklen_t));

  OwnedFd socket_;
};

} // namespace rc::visit
