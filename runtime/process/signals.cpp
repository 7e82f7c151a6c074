#include "runtime/process/signals.h"

#include "runtime/process/shell.h"

#include <algorithm>
#include <atomic>

namespace rc {
namespace {

struct Note {
  int signal;
  /// Null for a signal that is caught only so that `sigexit` can run.
  const char* handler;
};

constexpr Note notes[] = {
    {SIGHUP, "sighup"}, {SIGINT, "sigint"},   {SIGQUIT, "sigquit"}, {SIGALRM, "sigalrm"},
    {SIGFPE, "sigfpe"}, {SIGTERM, "sigterm"}, {SIGUSR1, nullptr},   {SIGUSR2, nullptr},
    {SIGXCPU, nullptr}, {SIGVTALRM, nullptr},
};

// Signals belong to the process, so one shell at a time receives them.
constinit std::atomic<int> arrivals[Signals::standardSignals];
constinit std::atomic<int> totalArrivals;
constinit Shell* volatile receiver;

void noteArrival(int signal, siginfo_t* details, void*) {
  if (!BlockingCall::interrupt(receiver->host, *details))
    return;
  ++arrivals[signal];
  ++totalArrivals;
  receiver->attention = 1;
}

void takeArrivals(int signal, int count) {
  arrivals[signal] -= count;
  totalArrivals -= count;
}

/// Holds a flag true for as long as it lives.
class Raised {
public:
  explicit Raised(bool& flag) : flag_(flag), was_(std::exchange(flag, true)) {}
  Raised(const Raised&) = delete;
  ~Raised() { flag_ = was_; }

private:
  bool& flag_;
  bool was_;
};

} // namespace

bool Signals::anyPending() const { return totalArrivals != 0; }

Symbol* Signals::handlerFor(int signal) {
  auto defined = [&](const char* name) {
    Symbol* symbol = name ? shell_.symbols.find(name) : nullptr;
    return symbol && symbol->function ? symbol : nullptr;
  };
  const Note* note =
      std::find_if(notes, std::end(notes), [&](Note n) { return n.signal == signal; });
  Symbol* handler = defined(note->handler);
  return handler || signal != SIGTERM ? handler : defined("sigkill");
}

bool Signals::abandonsCommand(int signal) const {
  return shell_.lineage.recovery && (signal == SIGINT || signal == SIGQUIT);
}

void Signals::catchSignal(int signal, void (*handler)(int, siginfo_t*, void*)) {
  if ((changed_ & bit(signal)) ||
      shell_.host.retry(&rc_host::sigaction, signal, nullptr, &originals_[signal]) < 0 ||
      originals_[signal].sa_handler == SIG_IGN)
    return;
  struct sigaction action{};
  action.sa_sigaction = handler;
  // No SA_RESTART: a wait must come back to see what has arrived.
  action.sa_flags = SA_SIGINFO;
  sigfillset(&action.sa_mask);
  receiver = &shell_;
  if (shell_.host.retry(&rc_host::sigaction, signal, &action, nullptr) == 0)
    changed_ |= bit(signal);
}

void Signals::release(int signal) {
  if (changed_ & bit(signal))
    shell_.host.retry(&rc_host::sigaction, signal, &originals_[signal], nullptr);
  changed_ &= ~bit(signal);
}

void Signals::update() {
  // A subshell is ended by any signal.
  if (shell_.lineage.role)
    return;
  bool cleansUp = cleanUpOf(shell_) || std::ranges::any_of(shell_.observers, &Observer::needsEnd);
  hasHandlers_ = false;
  for (const Note& note : notes) {
    bool handled = handlerFor(note.signal) != nullptr;
    hasHandlers_ |= handled;
    if (handled || cleansUp || abandonsCommand(note.signal))
      catchSignal(note.signal, noteArrival);
    else
      release(note.signal);
  }
}

void Signals::guardWrites() {
  // Unlike SIG_IGN, a handler does not pass to programs.
  if (!std::exchange(guardsWrites_, true))
    for (int signal : {SIGPIPE, SIGXFSZ})
      catchSignal(signal, [](int, siginfo_t*, void*) {});
}

bool Signals::wouldKill(int signal) const {
  std::uint64_t blocked = 0;
  shell_.host.retry(&rc_host::sigprocmask, SIG_BLOCK, 0, &blocked);
  return changed_ & ~blocked & bit(signal);
}

void Signals::expectChildren() {
  if (std::exchange(expectsChildren_, true))
    return;
  struct sigaction action{};
  action.sa_handler = SIG_DFL;
  if (shell_.host.retry(&rc_host::sigaction, SIGCHLD, &action, &originals_[SIGCHLD]) < 0)
    return;
  changed_ |= bit(SIGCHLD);
  onceIgnored_ = originals_[SIGCHLD].sa_handler == SIG_IGN ? bit(SIGCHLD) : 0;
}

void Signals::actOnFatal() {
  shell_.notify(&Observer::pause, /*isBetweenCommands=*/false);
  if (!anyPending())
    return;
  for (const Note& note : notes)
    if (arrivals[note.signal] > 0 && !handlerFor(note.signal) && !abandonsCommand(note.signal)) {
      takeArrivals(note.signal, arrivals[note.signal]);
      endBySignal(shell_, note.signal);
    }
}

void Signals::actOnUnhandled() {
  actOnFatal();
  for (int signal : {SIGINT, SIGQUIT})
    if (arrivals[signal] > 0 && !handlerFor(signal)) {
      takeArrivals(signal, arrivals[signal]);
      abandonCommand(shell_, Ending{0, signal}.status(), true);
    }
}

void Signals::discardInterrupt() {
  for (int signal : {SIGINT, SIGQUIT})
    if (abandonsCommand(signal) && !handlerFor(signal))
      takeArrivals(signal, arrivals[signal]);
}

void Signals::actOnAll() {
  actOnUnhandled();
  // The signal came to the shell, which is waiting for its subshell.
  if (shell_.subshell)
    return;
  for (const Note& note : notes)
    while (arrivals[note.signal] > 0) {
      Symbol* handler = handlerFor(note.signal);
      if (!handler)
        return actOnUnhandled();
      takeArrivals(note.signal, 1);
      Raised running(runsHandler_);
      if (!runHandler_(shell_, *handler))
        takeArrivals(note.signal, -1);
    }
}

void Signals::actBeforeCommand() {
  // Handlers that are due together must start in their order.
  if (anyPending() && !runsHandler_)
    actOnAll();
}

int Signals::fork() {
  expectChildren();
  const std::uint64_t noted = this->noted();
  std::uint64_t mask = 0;
  if (noted)
    shell_.host.retry(&rc_host::sigprocmask, SIG_BLOCK, noted, &mask);
  int pid = shell_.host.retry(&rc_host::fork);
  if (pid == 0) {
    hasHandlers_ = runsHandler_ = false;
    for (const Note& note : notes) {
      release(note.signal);
      takeArrivals(note.signal, arrivals[note.signal]);
    }
  }
  if (noted)
    shell_.host.retry(&rc_host::sigprocmask, SIG_SETMASK, mask, nullptr);
  return pid;
}

void Signals::dropHandlers() {
  hasHandlers_ = runsHandler_ = false;
  for (const Note& note : notes) {
    release(note.signal);
    if (arrivals[note.signal] > 0)
      endProcess(shell_, {0, note.signal});
  }
}

void Signals::restore() {
  while (changed_)
    release(__builtin_ctzll(changed_) + 1);
  guardsWrites_ = expectsChildren_ = false;
  for (const Note& note : notes)
    if (arrivals[note.signal] > 0)
      takeArrivals(note.signal, arrivals[note.signal]);
}

void Signals::die(int signal) {
  restore();
  shell_.host.call(&rc_host::raise, signal);
}

Function* cleanUpOf(const Shell& shell) {
  const Symbol* sigexit = shell.symbols.find("sigexit");
  return sigexit ? sigexit->function.get() : nullptr;
}

} // namespace rc
