// Calls that an old kernel lacks, and that the filter of an old container runtime refuses.
#include "runtime/host/linux.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace rc::linux_host {
namespace {

/// One more than the highest descriptor that may be open.
long descriptorLimit() {
  DIR* directory = opendir("/proc/self/fd");
  if (!directory)
    return sysconf(_SC_OPEN_MAX);
  long limit = 0;
  while (const dirent* entry = readdir(directory))
    limit = std::max(limit, std::strtol(entry->d_name, nullptr, 10) + 1);
  closedir(directory);
  return limit;
}

/// A file in /tmp that has no name. `reader`, if wanted, is a descriptor that can only read it.
int openUnlinked(int* reader = nullptr) {
  char path[] = "/tmp/rc-XXXXXX";
  const int fd = checked(mkostemp(path, O_CLOEXEC));
  if (fd < 0)
    return fd;
  if (reader)
    *reader = checked(open(path, O_RDONLY | O_CLOEXEC));
  unlink(path);
  return fd;
}

/// Where vm.memfd_noexec is set, a file in memory may have execute bits only if it asks at birth.
int openSealable(unsigned mode) {
  constexpr unsigned flags = MFD_CLOEXEC | MFD_ALLOW_SEALING;
  constexpr unsigned executable = 0x10; // MFD_EXEC, which kernels before 6.3 refuse.
  const int fd = memfd_create("rc-embedded", mode & 0111 ? flags | executable : flags);
  return fd < 0 && errno == EINVAL ? memfd_create("rc-embedded", flags) : fd;
}

int fill(int fd, const void* bytes, size_t size, unsigned mode) {
  // A short write has met a limit, and sets no errno.
  errno = EFBIG;
  return pwrite(fd, bytes, size, 0) == static_cast<ssize_t>(size) && fchmod(fd, mode) == 0 ? 0
                                                                                           : -errno;
}

/// Gives `fd`, or closes it and gives `failure`.
int unlessFailed(int fd, int failure) {
  if (failure == 0 || fd < 0)
    return fd;
  close(fd);
  return failure;
}

} // namespace

int access(const rc_host*, const char* path, int mode) {
  // glibc does without faccessat2 only if it is told ENOSYS.
  const int result = checked(faccessat(AT_FDCWD, path, mode, AT_EACCESS));
  return result == -EPERM ? checked(eaccess(path, mode)) : result;
}

int closeRange(const rc_host*, unsigned first, unsigned last) {
  if (close_range(first, last, 0) == 0)
    return 0;
  for (long fd = first, end = std::min(descriptorLimit(), last + 1L); fd < end; ++fd)
    close(static_cast<int>(fd));
  return 0;
}

int openTemporary(const rc_host*) {
  const int fd = memfd_create("rc-here", MFD_CLOEXEC);
  return fd >= 0 ? fd : openUnlinked();
}

int openConstant(const rc_host*, const void* bytes, size_t size, unsigned mode) {
  if (const int fd = openSealable(mode); fd >= 0) {
    constexpr int seals = F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL;
    const int failure = fill(fd, bytes, size, mode);
    return unlessFailed(fd, failure ? failure : checked(fcntl(fd, F_ADD_SEALS, seals)));
  }
  int reader = -1;
  const int writer = openUnlinked(&reader);
  if (writer < 0)
    return writer;
  const int failure = fill(writer, bytes, size, mode);
  close(writer);
  return unlessFailed(reader, failure);
}

} // namespace rc::linux_host
