// What ends a link or a started shell, and nothing else.
#pragma once

#include "runtime/host/system.h"

#include <string>

namespace rc {

struct Trouble {
  std::string message;
};

/// Passes on the result of a system call, unless it has failed.
inline int orTrouble(int result, const char* purpose) {
  if (result < 0) {
    const int failure = -errno;
    throw Trouble{std::string("can't ") + purpose + ": " + errorText(failure)};
  }
  return result;
}

} // namespace rc
