#include "runtime/eval/tool_machine.h"

#include "runtime/process/shell.h"

namespace rc {

timespec ToolMachine::now() {
  // A host may keep a clock of its own in `time` alone, which then has the last word.
  timespec precise{};
  shell_.host.retry(&rc_host::clock_gettime, CLOCK_REALTIME, &precise);
  const std::time_t seconds = shell_.host.call(&rc_host::time);
  // Linux's `time` lags by up to a tick.
  const bool agree = precise.tv_sec == seconds || precise.tv_sec == seconds + 1;
  return agree ? precise : timespec{seconds, 0};
}

int ToolMachine::sleep(timespec duration) {
  mayBlock(shell_);
  for (;;) {
    shell_.signals.actOnUnhandled();
    const timespec request = duration;
    if (int result = shell_.host.await(&rc_host::nanosleep, &request, &duration); result != -EINTR)
      return result;
  }
}

int ToolMachine::describe(utsname& names) { return shell_.host.retry(&rc_host::uname, &names); }

int ToolMachine::fillRandomly(std::span<unsigned char> bytes) {
  while (!bytes.empty()) {
    long size = shell_.host.retry(&rc_host::getrandom, bytes.data(), bytes.size());
    if (size < 0)
      return static_cast<int>(size);
    bytes = bytes.subspan(size);
  }
  return 0;
}

uid_t ToolMachine::user() { return shell_.host.call(&rc_host::geteuid); }

gid_t ToolMachine::group() { return shell_.host.call(&rc_host::getegid); }

} // namespace rc
