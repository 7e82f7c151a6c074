// The default host.
#include "runtime/host/linux.h"

#include <dirent.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <poll.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <sys/vfs.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <memory>

namespace rc::linux_host {
namespace {

int list(const rc_host*, const char* path, void (*found)(void*, const char*), void* data) {
  std::unique_ptr<DIR, int (*)(DIR*)> directory(opendir(path), closedir);
  if (!directory)
    return -errno;
  for (;;) {
    errno = 0;
    const dirent* entry = readdir(directory.get());
    if (!entry)
      return -errno;
    found(data, entry->d_name);
  }
}

int pipe(const rc_host*, int fds[2]) {
  if (pipe2(fds, O_CLOEXEC) < 0)
    return -errno;
  return std::max(fcntl(fds[0], F_GETPIPE_SZ), PIPE_BUF);
}

int isolateMounts(const rc_host*) {
  if (unshare(CLONE_NEWNS) < 0)
    return -errno;
  // The copied mounts keep their propagation type.
  return mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr) == 0 ? 0 : -errno;
}

/// Through the bare system calls, since glibc does not promise timer_create to a signal handler.
int repeatSignal(const rc_host*, int signal) {
  static int timer;
  if (signal == 0)
    return static_cast<int>(checked(syscall(SYS_timer_delete, timer)));
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = signal;
  constexpr timespec period{0, 5'000'000};
  constexpr itimerspec schedule{period, period};
  if (syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &timer) < 0)
    return -errno;
  return static_cast<int>(checked(syscall(SYS_timer_settime, timer, 0, &schedule, nullptr)));
}

/// Linux flushes a file at the close of any of its descriptors.
int flush(const rc_host*, int fd) {
  const int copy = fcntl(fd, F_DUPFD_CLOEXEC, 0);
  return copy < 0 || close(copy) == 0 || errno == EINTR ? 0 : -errno;
}

int writesAtOnce(const rc_host*, int fd) {
  struct statfs system{};
  if (fstatfs(fd, &system) < 0)
    return -errno;
  // The upper layer of an overlay is local.
  constexpr unsigned local[] = {EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC,
                                F2FS_SUPER_MAGIC, TMPFS_MAGIC,     OVERLAYFS_SUPER_MAGIC};
  return std::ranges::find(local, static_cast<unsigned>(system.f_type)) != std::end(local);
}

using Self = const rc_host*;

constexpr rc_host table = {
    .size = sizeof(rc_host),
    .version = RC_HOST_VERSION,
    .data = nullptr,

    .open = [](Self, const char* path, int flags,
               unsigned mode) { return checked(open(path, flags | O_CLOEXEC, mode)); },
    .close = [](Self, int fd) { return checked(close(fd)); },
    .close_range = closeRange,
    .read = [](Self, int fd, void* buffer, size_t size) { return checked(read(fd, buffer, size)); },
    .write = [](Self, int fd, const void* buffer,
                size_t size) { return checked(write(fd, buffer, size)); },
    .lseek = [](Self, int fd, int64_t offset,
                int whence) { return checked(lseek(fd, offset, whence)); },
    .poll = [](Self, pollfd* fds, size_t count,
               int milliseconds) { return checked(poll(fds, count, milliseconds)); },
    .fstat = [](Self, int fd, struct stat* status) { return checked(fstat(fd, status)); },
    .isatty = [](Self, int fd) { return isatty(fd); },
    .pipe = pipe,
    .open_temporary = openTemporary,
    .remap = remap,

    .stat = [](Self, const char* path, struct stat* status) { return checked(stat(path, status)); },
    .lstat = [](Self, const char* path,
                struct stat* status) { return checked(lstat(path, status)); },
    .access = access,
    .realpath = [](Self, const char* path,
                   char* buffer) { return realpath(path, buffer) ? 0 : -errno; },
    .getcwd = [](Self, char* buffer) { return getcwd(buffer, PATH_MAX) ? 0 : -errno; },
    .list = list,
    .chdir = [](Self, const char* path) { return checked(chdir(path)); },
    .fchdir = [](Self, int fd) { return checked(fchdir(fd)); },
    .mkdir = [](Self, const char* path, unsigned mode) { return checked(mkdir(path, mode)); },
    .unlink = [](Self, const char* path) { return checked(unlink(path)); },
    .umask = [](Self, unsigned mask) { return static_cast<int>(umask(mask)); },

    .spawn = spawn,
    .exec = exec,
    .fork = [](Self) { return checked(fork()); },
    .waitpid = [](Self, int pid, int* status,
                  int options) { return checked(waitpid(pid, status, options)); },
    .exit = [](Self, int code) { _exit(code); },
    .getpid = [](Self) { return getpid(); },
    .start_process_group = [](Self) { return checked(setpgid(0, 0)); },
    .isolate_mounts = isolateMounts,
    .getrlimit =
        [](Self, int resource, uint64_t limits[2]) {
          rlimit limit{};
          int result = checked(getrlimit(static_cast<__rlimit_resource>(resource), &limit));
          limits[0] = limit.rlim_cur;
          limits[1] = limit.rlim_max;
          return result;
        },
    .setrlimit =
        [](Self, int resource, const uint64_t limits[2]) {
          rlimit limit{limits[0], limits[1]};
          return checked(setrlimit(static_cast<__rlimit_resource>(resource), &limit));
        },

    .sigaction =
        [](Self, int signal, const struct sigaction* action, struct sigaction* previous) {
          return checked(sigaction(signal, action, previous));
        },
    .sigprocmask = sigprocmask,
    .raise = [](Self, int signal) { return checked(raise(signal)); },
    .repeat_signal = repeatSignal,
    .time = [](Self) { return time(nullptr); },

    // The shell knows Linux's own names.
    .descriptor_named = [](Self, const char*) { return -ENOENT; },

    .readlink = [](Self, const char* path, char* buffer,
                   size_t size) { return checked(readlink(path, buffer, size)); },
    .llistxattr = [](Self, const char* path, char* buffer,
                     size_t size) { return checked(llistxattr(path, buffer, size)); },
    .link = [](Self, const char* existing,
               const char* path) { return checked(link(existing, path)); },
    .symlink = [](Self, const char* target,
                  const char* path) { return checked(symlink(target, path)); },
    .rename = [](Self, const char* from, const char* to) { return checked(rename(from, to)); },
    .rmdir = [](Self, const char* path) { return checked(rmdir(path)); },
    .chmod = [](Self, const char* path, unsigned mode) { return checked(chmod(path, mode)); },
    .lchown = [](Self, const char* path, unsigned user,
                 unsigned group) { return checked(lchown(path, user, group)); },
    .utimensat = [](Self, const char* path, const timespec* times,
                    int flags) { return checked(utimensat(AT_FDCWD, path, times, flags)); },
    .clock_gettime = [](Self, int clock,
                        timespec* time) { return checked(clock_gettime(clock, time)); },
    .nanosleep = [](Self, const timespec* duration,
                    timespec* remaining) { return checked(nanosleep(duration, remaining)); },
    .uname = [](Self, utsname* names) { return checked(uname(names)); },
    .getrandom = [](Self, void* buffer,
                    size_t size) { return checked(getrandom(buffer, size, GRND_NONBLOCK)); },
    .geteuid = [](Self) { return geteuid(); },
    .getegid = [](Self) { return getegid(); },
    .flush = flush,
    .writes_at_once = writesAtOnce,
    .open_constant = openConstant,
    .pread = [](Self, int fd, void* buffer, size_t size,
                int64_t offset) { return checked(pread(fd, buffer, size, offset)); },
};

} // namespace
} // namespace rc::linux_host

const rc_host* rc_linux_host() { return &rc::linux_host::table; }
