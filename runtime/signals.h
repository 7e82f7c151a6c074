// Signals are only noted when they arrive. The shell acts on them between commands, and when they
// interrupt a wait.
#pragma once

#include <csignal>
#include <cstdint>
#include <vector>

namespace rc {

struct Shell;
struct Symbol;

class Signals {
public:
  explicit Signals(Shell& shell) : shell_(shell) {}
  Signals(const Signals&) = delete;
  ~Signals() { restore(); }

  /// Catches what the handlers, `sigexit` and an interactive shell now need, and nothing else.
  void update();
  /// Some function other than `sigexit` is waiting for a signal.
  bool hasHandlers() const { return hasHandlers_; }
  /// The signals whose arrival is being noted. Signal n is bit n - 1.
  std::uint64_t noted() const { return caught_ & ~(bit(SIGPIPE) | bit(SIGXFSZ)); }
  bool anyPending() const;

  /// Turns the signals that a write can raise into errors, so that they end a tool, not the shell.
  void guardWrites();
  /// Whether a program would die of this signal, not having inherited it ignored.
  bool wouldKill(int signal) const { return caught_ & bit(signal); }
  /// Children cannot be waited for while SIGCHLD is ignored.
  void expectChildren();

  /// Ends the shell if a signal with no handler has come.
  void actOnFatal();
  /// The same, and abandons the command if an interactive shell was interrupted.
  void actOnUnhandled();
  /// The same, and runs the handlers that are due.
  void actOnAll();
  /// Forgets an interrupt that came while an interactive shell had no command to abandon.
  void discardInterrupt();

  /// Forks a child in which signals have their default effect, and none is lost on the way.
  int fork();
  /// Puts back all that the process had at the start.
  void restore();
  /// Ends the process by `signal`.
  void die(int signal);

private:
  static constexpr std::uint64_t bit(int signal) { return std::uint64_t{1} << (signal - 1); }

  void catchSignal(int signal, void (*handler)(int));
  void release(int signal);
  Symbol* handlerFor(int signal);
  bool abandonsCommand(int signal) const;

  struct Original {
    int signal;
    struct sigaction action;
  };

  Shell& shell_;
  std::vector<Original> originals_;
  std::uint64_t caught_ = 0;
  bool hasHandlers_ = false;
  bool guardsWrites_ = false;
  bool expectsChildren_ = false;
};

/// Runs a signal handler or `sigexit`, which see globals, a copy of `$*` and no redirections.
void runHandler(Shell& shell, Symbol& handler);

} // namespace rc
