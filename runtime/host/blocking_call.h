// Keeps a signal from slipping in between the shell's last look and a system call that blocks.
//
// Such a signal interrupts nothing, and waitpid, open and write have no form that takes a signal
// mask. So its handler has it sent again and again, until the call has given up. A call during
// which no signal comes pays three accesses to memory and no system call.
#pragma once

#include <csignal>

namespace rc {

class System;

/// Lives for as long as the call takes.
class BlockingCall {
public:
  explicit BlockingCall(const System& host) : host_(host) { isUnderWay_ = true; }
  BlockingCall(const BlockingCall&) = delete;
  ~BlockingCall() {
    isUnderWay_ = false;
    if (isRepeating_)
      stopRepeating();
  }

  /// False, once, if a signal has come that the caller may not have seen.
  static bool mayStart() {
    if (!hasNews_)
      return true;
    hasNews_ = false;
    return false;
  }

  /// For a signal handler. Returns false if this is only one of the repetitions.
  static bool interrupt(const System& host, const siginfo_t& signal);

private:
  void stopRepeating();

  static inline volatile std::sig_atomic_t isUnderWay_;
  static inline volatile std::sig_atomic_t isRepeating_;
  static inline volatile std::sig_atomic_t hasNews_;

  const System& host_;
};

} // namespace rc
