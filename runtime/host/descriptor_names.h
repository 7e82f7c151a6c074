// Paths that lead to one of the script's descriptors. The kernel cannot be left to follow them,
// because redirections change no real descriptor.
#pragma once

#include "runtime/host/system.h"

#include <sys/stat.h>

#include <optional>

namespace rc {

/// The descriptor that `path` names, if only the spelling of its folder hides that.
std::optional<int> descriptorInFolder(const System& host, std::string_view path);

struct Sighting {
  /// The descriptor that the path reaches. If there is one, the rest means nothing.
  std::optional<int> descriptor;
  /// The results of stat(2).
  int failure = 0;
  struct stat status{};
};

/// As stat(2), but it stops at a descriptor, however that is spelled: /dev/stdin, /dev/./fd/0, or a
/// link to either. Most paths cost the one system call.
Sighting sight(const System& host, const char* path);

} // namespace rc
