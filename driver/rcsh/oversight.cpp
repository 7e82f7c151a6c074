#include "driver/rcsh/oversight.h"

#include "driver/rcsh/stuck_command.h"
#include "driver/rcsh/system/private_fd.h"
#include "driver/rcsh/system/processes.h"
#include "runtime/process/shell.h"

#include <cstdlib>

namespace rc {
namespace {

constinit Heir* heir;

bool isProcessNeeded() { return heir && heir->needsProcess(); }

int closeRange(const rc_host* host, unsigned first, unsigned last) {
  for (unsigned kept : PrivateFd::all()) {
    if (kept < first || kept > last)
      continue;
    if (int failure = kept > first ? rc_linux_host()->close_range(host, first, kept - 1) : 0)
      return failure;
    first = kept + 1;
  }
  return first <= last ? rc_linux_host()->close_range(host, first, last) : 0;
}

int forkShell(const rc_host* host) {
  const int pid = rc_linux_host()->fork(host);
  if (pid == 0) {
    PrivateFd::closeAll();
    heir = nullptr;
    stuck_command::stopWatching();
  }
  return pid;
}

int awaitChild(const rc_host* host, int pid, int* status, int options) {
  stuck_command::beforeWaitingFor(pid);
  return rc_linux_host()->waitpid(host, pid, status, options);
}

/// For the other calls that can block.
template <auto entry, class... Arguments> auto await(const rc_host* host, Arguments... arguments) {
  stuck_command::beforeWaiting();
  return (rc_linux_host()->*entry)(host, arguments...);
}

void endShell(const rc_host* host, int code) {
  if (isProcessNeeded())
    std::exchange(heir, nullptr)->inheritProcess();
  rc_linux_host()->exit(host, code);
}

int execute(const rc_host* host, const rc_program* program) {
  if (!isProcessNeeded())
    return rc_linux_host()->exec(host, program);
  withstandKeys();
  const int pid = rc_linux_host()->spawn(host, program);
  if (pid < 0)
    return pid;
  int status = 0;
  while (rc_linux_host()->waitpid(host, pid, &status, 0) == -EINTR) {
  }
  const Ending ending = Ending::fromWaitStatus(status);
  endShell(host, ending.signal != 0 ? 128 + ending.signal : ending.code);
  std::abort();
}

int setAction(const rc_host* host, int signal, const struct sigaction* action,
              struct sigaction* previous) {
  if (!action)
    return rc_linux_host()->sigaction(host, signal, nullptr, previous);
  const struct sigaction counting = stuck_command::countingKeys(signal, *action);
  return rc_linux_host()->sigaction(host, signal, &counting, previous);
}

constexpr rc_host overseeing = {.size = sizeof(rc_host),
                                .open = await<&rc_host::open>,
                                .close_range = closeRange,
                                .read = await<&rc_host::read>,
                                .write = await<&rc_host::write>,
                                .poll = await<&rc_host::poll>,
                                .exec = execute,
                                .fork = forkShell,
                                .waitpid = awaitChild,
                                .exit = endShell,
                                .sigaction = setAction,
                                .nanosleep = await<&rc_host::nanosleep>};

} // namespace

void oversee(Shell& shell) { shell.host = System(&overseeing); }

void leaveProcessTo(Heir& successor) { heir = &successor; }

} // namespace rc
