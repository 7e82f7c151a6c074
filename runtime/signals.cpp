#include "runtime/signals.h"

#include "runtime/functions.h"
#include "runtime/shell.h"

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
constinit std::atomic<int> arrivals[32];
constinit std::atomic<int> totalArrivals;
constinit Core* volatile receiver;

void noteArrival(int signal) {
  ++arrivals[signal];
  ++totalArrivals;
  receiver->attention = 1;
}

void takeArrivals(int signal, int count) {
  arrivals[signal] -= count;
  totalArrivals -= count;
}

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
  return shell_.recovery && (signal == SIGINT || signal == SIGQUIT);
}

void Signals::catchSignal(int signal, void (*handler)(int)) {
  if (caught_ & bit(signal))
    return;
  Original original{signal, {}};
  if (shell_.host.retry(&rc_host::sigaction, signal, nullptr, &original.action) < 0 ||
      original.action.sa_handler == SIG_IGN)
    return;
  // No SA_RESTART: a wait must come back to see what has arrived.
  struct sigaction action{};
  action.sa_handler = handler;
  receiver = &shell_;
  if (shell_.host.retry(&rc_host::sigaction, signal, &action, nullptr) < 0)
    return;
  originals_.push_back(original);
  caught_ |= bit(signal);
}

void Signals::release(int signal) {
  std::erase_if(originals_, [&](const Original& original) {
    if (original.signal == signal)
      shell_.host.retry(&rc_host::sigaction, signal, &original.action, nullptr);
    return original.signal == signal;
  });
  caught_ &= ~bit(signal);
}

void Signals::update() {
  // A subshell is ended by any signal.
  if (shell_.isChild)
    return;
  bool cleansUp = shell_.symbols["sigexit"].function != nullptr;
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
      catchSignal(signal, [](int) {});
}

void Signals::expectChildren() {
  if (std::exchange(expectsChildren_, true))
    return;
  Original original{SIGCHLD, {}};
  struct sigaction action{};
  action.sa_handler = SIG_DFL;
  if (shell_.host.retry(&rc_host::sigaction, SIGCHLD, &action, &original.action) == 0)
    originals_.push_back(original);
}

void Signals::actOnFatal() {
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
      if (!handler || !functionOf(shell_, *handler))
        return actOnUnhandled();
      takeArrivals(note.signal, 1);
      runHandler(shell_, *handler);
    }
}

int Signals::fork() {
  expectChildren();
  const std::uint64_t noted = this->noted();
  std::uint64_t mask = 0;
  if (noted)
    shell_.host.retry(&rc_host::sigprocmask, SIG_BLOCK, noted, &mask);
  int pid = shell_.host.retry(&rc_host::fork);
  if (pid == 0) {
    hasHandlers_ = false;
    for (const Note& note : notes) {
      release(note.signal);
      takeArrivals(note.signal, arrivals[note.signal]);
    }
  }
  if (noted)
    shell_.host.retry(&rc_host::sigprocmask, SIG_SETMASK, mask, nullptr);
  return pid;
}

void Signals::restore() {
  while (!originals_.empty())
    release(originals_.back().signal);
  guardsWrites_ = expectsChildren_ = false;
  for (const Note& note : notes)
    if (arrivals[note.signal] > 0)
      takeArrivals(note.signal, arrivals[note.signal]);
}

void Signals::die(int signal) {
  restore();
  shell_.host.call(&rc_host::raise, signal);
}

void runHandler(Shell& shell, Symbol& handler) {
  Descriptors::Mark mark = shell.descriptors.mark();
  Size place = shell.place;
  bool ifNot = shell.ifNot;
  List arguments = shell.star.value;
  shell.descriptors.hideRedirections();
  {
    Variables::GlobalScope globals(shell.variables);
    call(shell, handler, std::move(arguments));
  }
  shell.descriptors.restore(mark);
  shell.place = place;
  shell.ifNot = ifNot;
}

} // namespace rc
