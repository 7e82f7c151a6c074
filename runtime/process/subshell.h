// Subshells that fork only if they have to.
//
// A backquote, `@` or pipeline stage starts in the shell's own process, with its variable writes
// logged and its output in memory. Whatever could not be undone calls `needProcess` first, and
// whatever could keep a concurrent subshell waiting calls `mayBlock`. These fork there and then:
// the child carries on, and the parent unwinds to the start of the subshell, where it finds itself
// just as if it had forked on entry.
//
// For that to hold, a subshell must have no children of its own when it forks, since they would
// stay with the parent. `&` and `<{}` need a process first. So does a pipeline, unless it is
// `selfContained`: then nothing that can need one runs before its stages have been waited for.
#pragma once

#include "runtime/process/unwind.h"
#include "runtime/value/body.h"

namespace rc {

struct Subshell {
  enum class Kind : unsigned char {
    /// The shell waits for it.
    Awaited,
    /// It must seem to run beside the shell.
    Stage,
  };

  /// The kernel's cost for a fork grows with the number of ancestors that have not called execve.
  static constexpr Size maxGeneration = 1024;

  Subshell(Shell& shell, Kind kind);
  Subshell(const Subshell&) = delete;

  /// Runs `body` and undoes its changes. Afterwards either `pid` is a child that is still to be
  /// waited for, or `ending` is the result. A fork that fails, however late, is an error of the
  /// shell that calls this.
  void run(Body body);
  /// Forks now, and returns only in the child. The parent goes back to `run`.
  void forkMidway();
  /// Whether its last act may start a program with no shell in between, though it is in a hurry.
  bool mayHandOver();
  /// The stage goes on as the program `child`.
  void handOver(int child);

  Shell& shell;
  const Kind kind;
  /// The enclosing subshell, if that has no process either.
  Subshell* outer;
  const Size serial;
  const Checkpoint checkpoint;

  /// It forks on entry.
  bool eager;

  /// The sink of a backquote or a stage. A stage that gets a process is read through `reader`.
  ChannelPtr output;
  int outputNumber = 1;
  OwnedFd reader;
  bool selfContained = false;
  /// A stage that plan9port would run in a shell, which reports a signal as a simple command's.
  bool middle = false;
  /// The standard error of the program that such a stage was handed over to.
  std::optional<ChannelPtr> errors;

  /// A negated errno value, within `run`, if the fork has failed.
  int pid = 0;
  Ending ending;

private:
  class Scope;

  /// Returns in both processes; `pid` tells which.
  void fork();
  void detachFromOuter();
  void becomeProcess(std::string_view unsent);
  [[noreturn]] void failToFork() const;

  bool isProcess_ = false;
};

/// Makes sure that the innermost subshell is a process of its own.
void needProcess(Shell& shell);
/// Makes sure that nothing waits for this process that should be running beside it.
void mayBlock(Shell& shell);
/// Counts a step of work against the time that such a subshell may take before it must fork.
void spendTimeSlice(Shell& shell, long steps);

/// Runs `body` as `@` does, and gives its ending.
Ending runAwaited(Shell& shell, Body body, bool forkAtOnce = false);

void runSubshell(Shell& shell, Body body);
List capture(Shell& shell, Body body, const Value& separators);

} // namespace rc
