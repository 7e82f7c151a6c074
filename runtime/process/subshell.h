// Subshells that fork only if they have to.
//
// A backquote, `@`, pipeline stage, job or child rc starts in the shell's own process, with its
// variable writes logged and its output in memory. Whatever could not be undone calls `needProcess`
// first, and whatever could keep a concurrent subshell waiting calls `mayBlock`. These fork there
// and then: the child carries on, and the parent unwinds to the start of the subshell, where it
// finds itself just as if it had forked on entry.
//
// So any read or write by a tool or a builtin may fork, and so may any poll between commands. Such
// a call returns only in the child, and throws in the parent.
//
// For that to hold, a subshell must have no children of its own when it forks, since they would
// stay with the parent. `<{}` needs a process first. Pipelines and jobs are covered by `ForkOrder`.
#pragma once

#include "runtime/host/shared_memory.h"
#include "runtime/process/observer.h"
#include "runtime/process/unwind.h"
#include "runtime/value/body.h"

namespace rc {

class BorrowedRc;

struct Subshell {
  enum class Role : unsigned char {
    /// The shell waits for it.
    Awaited,
    /// A stage must seem to run beside the shell.
    FirstStage,
    /// plan9port runs these under a further shell, which reports a signal as a simple command's.
    LaterStage,
    /// It too must seem to run beside the shell. To end at once is one way of doing that.
    Job,
  };

  /// What the subshell is at the moment. It only ever moves to the right.
  ///
  ///     Borrowing ─┬─ Forked       the parent's view after a fork
  ///                ├─ Separate     the child's
  ///                ├─ HandedOver   its last act was a program, which runs on as the stage
  ///                └─ Ended        it never needed a process
  ///
  /// While it borrows, it may also own the `TimeSlice`.
  enum class Phase : unsigned char { Borrowing, Forked, Separate, HandedOver, Ended };

  /// The kernel's cost for a fork grows with the number of ancestors that have not called execve.
  static constexpr Size maxGeneration = 1024;

  Subshell(Shell& shell, Role role);
  Subshell(const Subshell&) = delete;

  bool isStage() const { return role == Role::FirstStage || role == Role::LaterStage; }
  bool isConcurrent() const { return role != Role::Awaited; }

  /// Runs `body` and undoes its changes. Afterwards either `pid` is a child that is still to be
  /// waited for, or `ending` is the result. A fork that fails, however late, is an error of the
  /// shell that calls this.
  void run(Body body);
  /// Forks now, and returns only in the child. The parent goes back to `run`.
  void forkMidway(ForkCause cause);
  /// Readies it to start its last act with no shell in between, though its time slice is running.
  /// False if it must fork instead.
  bool prepareHandOver();
  /// The stage goes on as the program `child`.
  void handOver(int child);

  Shell& shell;
  const Role role;
  /// The enclosing subshell, if that has no process either.
  Subshell* outer;
  const Size serial;
  const Checkpoint checkpoint;

  std::optional<ForkCause> forksOnEntry;
  ForkOrder forkOrder = ForkOrder::Alone;
  /// Set while it is a child rc.
  BorrowedRc* rc = nullptr;
  /// Set while it is a `LastTool`.
  Descriptors::Inheritance* lastTool = nullptr;

  /// The sink of a backquote or a stage. A stage that gets a process is read through `reader`.
  ChannelPtr output;
  int outputNumber = 1;
  OwnedFd reader;
  /// The standard error of the program that a later stage was handed over to.
  std::optional<ChannelPtr> errors;

  /// A negated errno value, within `run`, if the fork has failed.
  int pid = 0;
  Ending ending;
  /// Its commands were cut short by `exit`, `exec`, an error or flag e. Of the subshells that fork,
  /// only later stages tell.
  SharedFlag cutShort;

private:
  class Scope;

  void advance(Phase next);
  /// Returns in both processes; `pid` tells which.
  void fork(ForkCause cause);
  void detachFromOuter();
  void becomeProcess(std::string_view unsent);
  [[noreturn]] void failToFork() const;

  Phase phase_ = Phase::Borrowing;
};

/// Something should be running beside `owner`: the next stage, a job's shell, or a handler. So
/// until it has a process, it and the subshells inside it may neither block nor take more than
/// these steps.
struct TimeSlice {
  Subshell* owner = nullptr;
  long stepsLeft = 0;
};

/// A tool that takes the place of a shell holds only the descriptors that its program would.
/// Otherwise `sleep 60 >/dev/null &` would keep the reader of the script's output waiting.
class LastTool {
public:
  /// Whether the shell might run on while its parent does not wait for it.
  static bool isNeeded(const Shell& shell);

  explicit LastTool(Shell& shell);
  LastTool(const LastTool&) = delete;
  ~LastTool();

private:
  /// Null if the shell has a process already.
  Subshell* job_;
  Descriptors::Inheritance inheritance_;
};

/// The nearest of `subshell` and those around it that is a child rc, or null.
Subshell* innermostRc(Subshell* subshell);
/// Raises `cutShort` for the subshell that is about to be left, if there is one.
void noteCutShort(Shell& shell);
/// Forks `subshell`, which need not be the innermost. Returns only in the child.
void giveProcess(Subshell& subshell, ForkCause cause);
/// Makes sure that the innermost subshell is a process of its own.
OwnProcess needProcess(Shell& shell);
/// Makes sure that nothing waits for this process that should be running beside it.
void mayBlock(Shell& shell);
/// For after a wait. A child may have left a process behind that still writes to a backquote, which
/// then needs a process of its own, so that the shell is free to read.
void makeWayForStragglers(Shell& shell);
/// Counts steps of work against the time slice, whose owner forks when it is used up.
void spendTimeSlice(Shell& shell, long steps);

/// Runs `body` as `@` does, and gives its ending.
Ending runAwaited(Shell& shell, Body body, bool forkAtOnce = false);

void runSubshell(Shell& shell, Body body);
List capture(Shell& shell, Body body, const Value& separators);

} // namespace rc
