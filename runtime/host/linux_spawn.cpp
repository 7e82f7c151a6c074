// Starting programs on Linux.
#include "runtime/host/linux.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <span>
#include <vector>

namespace rc::linux_host {
namespace {

using Mappings = std::span<const rc_mapping>;

bool isTarget(Mappings mappings, int fd) {
  return std::any_of(mappings.begin(), mappings.end(),
                     [&](const rc_mapping& mapping) { return mapping.target == fd; });
}

/// A copy of `fd` that closes on exec and that no mapping overwrites.
int copyAside(Mappings mappings, int fd) {
  for (int floor = 3;;) {
    int copy = checked(fcntl(fd, F_DUPFD_CLOEXEC, floor));
    if (copy < 0 || !isTarget(mappings, copy))
      return copy;
    close(copy);
    floor = copy + 1;
  }
}

/// `sources` has room for one number for each mapping. Allocates nothing, to be safe after vfork.
int apply(Mappings mappings, int* sources) {
  for (size_t i = 0; i < mappings.size(); ++i) {
    sources[i] = mappings[i].source;
    if (sources[i] >= 0 && isTarget(mappings, sources[i]))
      if (sources[i] = copyAside(mappings, sources[i]); sources[i] < 0)
        return sources[i];
  }
  for (size_t i = 0; i < mappings.size(); ++i) {
    if (sources[i] < 0)
      close(mappings[i].target);
    else if (dup2(sources[i], mappings[i].target) < 0)
      return -errno;
    if (sources[i] != mappings[i].source)
      close(sources[i]);
  }
  return 0;
}

/// Handlers would run on the memory that the child of vfork borrows.
void dropHandlers(uint64_t signals) {
  for (; signals; signals &= signals - 1) {
    int number = __builtin_ctzll(signals) + 1;
    struct sigaction action{};
    if (sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_IGN &&
        action.sa_handler != SIG_DFL)
      signal(number, SIG_DFL);
  }
}

void setActions(uint64_t signals, sighandler_t action) {
  for (; signals; signals &= signals - 1)
    signal(__builtin_ctzll(signals) + 1, action);
}

/// A function of its own, so that the child returns into no frame that the parent still needs.
[[gnu::noinline]] int start(const rc_program& program, int* sources, uint64_t mask,
                            volatile int& failure) {
  // NOLINTBEGIN(bugprone-unsafe-functions): the child only makes system calls
  int pid = vfork();
  if (pid != 0)
    return checked(pid);
  dropHandlers(program.caught_signals);
  setActions(program.ignored_signals, SIG_IGN);
  if (program.caught_signals)
    sigprocmask(nullptr, SIG_SETMASK, mask, nullptr);
  failure = apply({program.mappings, program.mapping_count}, sources);
  if (failure == 0)
    failure = checked(execve(program.path, program.argv, program.envp));
  // Where vfork is emulated by fork, as in qemu-user, this code is all that the parent learns.
  _exit(1);
  // NOLINTEND(bugprone-unsafe-functions)
}

} // namespace

int sigprocmask(const rc_host*, int how, uint64_t signals, uint64_t* previous) {
  return static_cast<int>(
      checked(syscall(SYS_rt_sigprocmask, how, &signals, previous, sizeof signals)));
}

int remap(const rc_host*, const rc_mapping* mappings, size_t count) {
  std::vector<int> sources(count);
  return apply({mappings, count}, sources.data());
}

int spawn(const rc_host* host, const rc_program* program) {
  std::vector<int> sources(program->mapping_count);
  uint64_t mask = 0;
  if (program->caught_signals)
    sigprocmask(host, SIG_BLOCK, program->caught_signals, &mask);
  volatile int failure = 0;
  int pid = start(*program, sources.data(), mask, failure);
  while (failure && waitpid(pid, nullptr, 0) < 0 && errno == EINTR) {
  }
  if (program->caught_signals)
    sigprocmask(host, SIG_SETMASK, mask, nullptr);
  return failure ? failure : pid;
}

int exec(const rc_host* host, const rc_program* program) {
  struct Original {
    int target;
    int copy;
    int flags;
  };
  Mappings mappings(program->mappings, program->mapping_count);
  std::vector<Original> originals;
  int failure = 0;
  for (const rc_mapping& mapping : mappings) {
    int flags = fcntl(mapping.target, F_GETFD);
    int copy = flags < 0 ? -1 : copyAside(mappings, mapping.target);
    if (flags >= 0 && copy < 0)
      failure = copy;
    else
      originals.push_back({mapping.target, copy, flags});
  }
  if (failure == 0)
    failure = remap(host, mappings.data(), mappings.size());
  if (failure == 0) {
    setActions(program->ignored_signals, SIG_IGN);
    failure = checked(execve(program->path, program->argv, program->envp));
    setActions(program->ignored_signals, SIG_DFL);
  }

  for (const Original& original : originals) {
    if (original.copy < 0) {
      close(original.target);
    } else {
      dup3(original.copy, original.target, original.flags & FD_CLOEXEC ? O_CLOEXEC : 0);
      close(original.copy);
    }
  }
  return failure;
}

} // namespace rc::linux_host
