// rcsh --serve: two processes. The relay speaks the protocol and holds a pseudo-terminal, so it
// answers whatever the shell is doing. The shell is its child, and runs on that terminal.
#pragma once

#include "driver/rcsh/system/private_fd.h"

#include <string>

namespace rc {

struct Served {
  /// Carries the messages that are the shell's business.
  PrivateFd relay;
  std::string terminalType;
};

/// Returns only in the shell's process.
Served serve();

} // namespace rc
