// The runtime's only way to the system, memory aside.
#pragma once

#include "runtime/host/blocking_call.h"

#include <rcc/host.h>

#include <cerrno>
#include <string>
#include <string_view>
#include <vector>

namespace rc {

class System {
public:
  /// Linux fills in whatever `given` lacks, or all of it if that is null.
  explicit System(const rc_host* given);

  template <class Entry, class... Arguments>
  auto call(Entry rc_host::* entry, Arguments... arguments) const {
    return (table_.*entry)(given_, arguments...);
  }

  /// For calls that do not block, and so need not be given up for a signal.
  template <class Entry, class... Arguments>
  auto retry(Entry rc_host::* entry, Arguments... arguments) const {
    for (;;)
      if (auto result = call(entry, arguments...); result != -EINTR)
        return result;
  }

  /// For calls that may block. Fails with EINTR for any signal noted since the last of them, so a
  /// caller that looks at the signals before each attempt misses none.
  template <class Entry, class... Arguments>
  auto await(Entry rc_host::* entry, Arguments... arguments) const {
    BlockingCall blocking(*this);
    return BlockingCall::mayStart() ? call(entry, arguments...) : -EINTR;
  }

  /// The names in a directory but `.` and `..`.
  int listDirectory(const char* path, std::vector<std::string>& names) const;
  int workingDirectory(std::string& path) const;
  mode_t creationMask() const;
  /// Waits out a descriptor that was inherited non-blocking. May fail with EINTR.
  long read(int fd, char* buffer, std::size_t size) const;
  long write(int fd, std::string_view bytes) const;

private:
  rc_host table_;
  const rc_host* given_;
};

/// The text for a negated errno value.
std::string errorText(long failure);

} // namespace rc
