// One end of a stream of messages. It never blocks, so neither end can stall the other.
#pragma once

#include "driver/rcsh/link/protocol.h"

#include <poll.h>

namespace rc {

class Wire {
public:
  /// The descriptors stay the caller's, and may be the same.
  Wire(int input, int output);

  /// Writes what there is room for, and keeps the rest for `exchange`.
  void send(std::string_view bytes);
  /// Writes and reads what it can. Returns false once the other end has gone.
  bool exchange();
  /// What to poll for before the next `exchange`.
  std::vector<pollfd> sources() const;
  std::size_t unsent() const { return unsent_.size() - written_; }

  protocol::Reader reader;

private:
  void write();

  int input_;
  int output_;
  std::string unsent_;
  std::size_t written_ = 0;
};

} // namespace rc
