// Signals are only noted when they arrive. The shell acts on them between commands, and when they
// interrupt a wait.
#pragma once

#include <csignal>
#include <cstdint>

namespace rc {

struct Function;
struct Shell;
struct Symbol;

class Signals {
public:
  static constexpr int standardSignals = 32;

  explicit Signals(Shell& shell) : shell_(shell) {}
  Signals(const Signals&) = delete;
  ~Signals() { restore(); }

  /// The one call from this layer to the evaluator. It gives false if the handler turns out to be
  /// no function, and has been removed.
  using HandlerRunner = bool(Shell&, Symbol& handler);
  void runHandlersWith(HandlerRunner* runner) { runHandler_ = runner; }

  /// Catches what the handlers, `sigexit` and an interactive shell now need, and nothing else.
  void update();
  /// Some function other than `sigexit` is waiting for a signal.
  bool hasHandlers() const { return hasHandlers_; }
  /// The signals whose arrival is being noted. Signal n is bit n - 1.
  std::uint64_t noted() const { return changed_ & ~(bit(SIGPIPE) | bit(SIGXFSZ) | bit(SIGCHLD)); }
  bool anyPending() const;

  /// Turns the signals that a write can raise into errors, so that they end a tool, not the shell.
  void guardWrites();
  /// Whether a program would die of this signal, not having inherited it ignored or blocked.
  bool wouldKill(int signal) const;
  /// Children cannot be waited for while SIGCHLD is ignored.
  void expectChildren();
  /// The signals that were ignored until then, and that programs are still to find so.
  std::uint64_t onceIgnored() const { return onceIgnored_; }

  /// Ends the shell if a signal with no handler has come.
  void actOnFatal();
  /// The same, and abandons the command if an interactive shell was interrupted.
  void actOnUnhandled();
  /// The same, and runs the handlers that are due.
  void actOnAll();
  /// The same, for a signal that came while the words of a command were evaluated.
  void actBeforeCommand();
  /// Forgets an interrupt that came while an interactive shell had no command to abandon.
  void discardInterrupt();

  /// Forks a child in which signals have their default effect, and none is lost on the way.
  int fork();
  /// Gives up the handlers for `exec`. A signal that they have yet to see ends the process.
  void dropHandlers();
  /// Puts back all that the process had at the start.
  void restore();
  /// Ends the process by `signal`.
  void die(int signal);

private:
  static constexpr std::uint64_t bit(int signal) { return std::uint64_t{1} << (signal - 1); }

  void catchSignal(int signal, void (*handler)(int, siginfo_t*, void*));
  void release(int signal);
  Symbol* handlerFor(int signal);
  bool abandonsCommand(int signal) const;

  Shell& shell_;
  HandlerRunner* runHandler_ = nullptr;
  /// The actions that the signals in `changed_` had. Not on the heap, so that the shell can still
  /// complain and end when memory has run out.
  struct sigaction originals_[standardSignals];
  std::uint64_t changed_ = 0;
  std::uint64_t onceIgnored_ = 0;
  bool runsHandler_ = false;
  bool hasHandlers_ = false;
  bool guardsWrites_ = false;
  bool expectsChildren_ = false;
};

/// The function `sigexit`, or null.
Function* cleanUpOf(const Shell& shell);

} // namespace rc
