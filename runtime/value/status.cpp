#include "runtime/value/status.h"

#include <sys/wait.h>

#include <csignal>
#include <cstdlib>

namespace rc {
namespace {

/// The Plan 9 note that plan9port gives for a signal.
std::string noteFor(int signal) {
  constexpr std::pair<int, const char*> notes[] = {
      {SIGHUP, "hangup"},
      {SIGINT, "interrupt"},
      {SIGQUIT, "quit"},
      {SIGALRM, "alarm"},
      {SIGTERM, "kill"},
      {SIGILL, "sys: illegal instruction"},
      {SIGTRAP, "sys: breakpoint"},
      {SIGABRT, "sys: abort"},
      {SIGBUS, "sys: bus error"},
      {SIGFPE, "sys: fp: trap"},
      {SIGKILL, "sys: kill"},
      {SIGUSR1, "sys: usr1"},
      {SIGUSR2, "sys: usr2"},
      {SIGSEGV, "sys: segmentation violation"},
      {SIGPIPE, "sys: write on closed pipe"},
      {SIGXCPU, "sys: cpu time limit exceeded"},
      {SIGXFSZ, "sys: file size limit exceeded"},
      {SIGVTALRM, "sys: virtual time alarm"},
      {SIGPROF, "sys: profiling timer alarm"},
      {SIGIO, "sys: i/o possible on fd"},
  };
  for (auto [number, note] : notes)
    if (number == signal)
      return note;
  return "sys: signal " + std::to_string(signal);
}

} // namespace

Ending Ending::fromWaitStatus(int status) {
  if (WIFSIGNALED(status))
    return {0, WTERMSIG(status), WCOREDUMP(status) != 0};
  return {WEXITSTATUS(status)};
}

List Ending::status() const {
  if (signal != 0)
    return List("signal: " + noteFor(signal) + (dumpedCore ? " (core dumped)" : ""));
  return code == 0 ? List(emptyValue.word) : numberWord(code);
}

abi::Bool abi::rc_slow_succeeded(Context sh) { return isTrue(firstOf(sh->status->value)); }

int exitCode(const Word& status) {
  if (isTrue(textOf(status)))
    return 0;
  auto number = static_cast<int>(std::strtol(status.data(), nullptr, 0));
  return number == 0 ? 1 : number & 0xFF;
}

} // namespace rc
