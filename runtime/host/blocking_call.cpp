#include "runtime/host/blocking_call.h"

#include "runtime/host/system.h"

namespace rc {

bool BlockingCall::interrupt(const System& host, const siginfo_t& signal) {
  if (isRepeating_ && signal.si_code == SI_TIMER)
    return false;
  hasNews_ = true;
  if (isUnderWay_ && !isRepeating_) {
    int interruptedErrno = errno;
    isRepeating_ = host.retry(&rc_host::repeat_signal, signal.si_signo) == 0;
    errno = interruptedErrno;
  }
  return true;
}

void BlockingCall::stopRepeating() {
  host_.retry(&rc_host::repeat_signal, 0);
  isRepeating_ = false;
}

} // namespace rc
