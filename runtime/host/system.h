// The runtime's only way to the system, memory aside.
#pragma once

#include "runtime/host/blocking_call.h"
#include "runtime/value/invariant.h"

#include <rcc/host.h>

#include <cerrno>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace rc {

class System {
public:
  /// Linux fills in whatever `given` lacks, or all of it if that is null.
  explicit System(const rc_host* given);

  template <class Entry, class... Arguments>
  auto call(Entry rc_host::* entry, Arguments... arguments) const {
    RC_INVARIANT(!isLent_ || leavesProcess(entry), "only needProcess lets a subshell do this");
    changes_ += !leavesPrograms(entry);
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

  /// Grows with each call that may have changed which programs are installed, or that waited for a
  /// process that may have.
  std::size_t changes() const { return changes_; }
  /// For a change that the kind of call does not show.
  void noteChange() const { ++changes_; }
  /// Whether a subshell is running in this process, which it must then leave as it found it.
  void setLent(bool lent) { isLent_ = lent; }

private:
  template <class Entry, class... Others>
  static constexpr bool isAmong(Entry rc_host::* entry, Others rc_host::*... others) {
    auto is = [&]<class Other>(Other rc_host::* other) {
      if constexpr (std::is_same_v<Entry, Other>)
        return entry == other;
      return false;
    };
    return (is(others) || ...);
  }

  /// An entry that is left out of this list costs only time.
  template <class Entry> static constexpr bool leavesPrograms(Entry rc_host::* entry) {
    using H = rc_host;
    return isAmong(entry, &H::open, &H::close, &H::read, &H::write, &H::lseek, &H::poll, &H::fstat,
                   &H::isatty, &H::pipe, &H::open_temporary, &H::stat, &H::lstat, &H::access,
                   &H::realpath, &H::getcwd, &H::list, &H::chdir, &H::umask, &H::getpid,
                   &H::getrlimit, &H::sigaction, &H::sigprocmask, &H::time, &H::descriptor_named,
                   &H::readlink, &H::llistxattr, &H::clock_gettime, &H::uname, &H::getrandom,
                   &H::geteuid, &H::getegid, &H::flush, &H::writes_at_once);
  }

  template <class Entry> static constexpr bool leavesProcess(Entry rc_host::* entry) {
    using H = rc_host;
    return !isAmong(entry, &H::close_range, &H::remap, &H::chdir, &H::fchdir, &H::umask, &H::exec,
                    &H::start_process_group, &H::isolate_mounts, &H::setrlimit);
  }

  rc_host table_;
  const rc_host* given_;
  mutable std::size_t changes_ = 0;
  bool isLent_ = false;
};

/// The text for a negated errno value.
std::string errorText(long failure);

} // namespace rc
