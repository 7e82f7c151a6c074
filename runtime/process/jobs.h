// Child processes: waiting for them, and those that run in the background.
#pragma once

#include "runtime/host/descriptors.h"
#include "runtime/value/body.h"
#include "runtime/value/status.h"

#include <map>
#include <unordered_map>
#include <utility>

namespace rc {

struct Shell;

/// Waits for a child in the foreground, and meanwhile collects what it writes to a backquote.
Ending awaitChild(Shell& shell, int pid);

/// Tells of a child that a signal ended. A `pid` of 0 stands for an in-process tool.
void reportSignal(Shell& shell, const ChannelPtr& errors, int pid, Ending ending);

class Jobs {
public:
  enum class Kind : unsigned char {
    /// `&`: its ending is kept for `wait PID`.
    Background,
    /// `<{}`: only a bare `wait` waits for it.
    Substitution,
    /// Left behind by an error: it only needs reaping.
    Orphan,
  };

  /// For as long as it lives, the jobs that end with no process belong to a new shell, which does
  /// not know of the earlier ones.
  class Scope {
  public:
    explicit Scope(Jobs& jobs) : jobs_(jobs), outer_(std::exchange(jobs.firstOwn_, jobs.nextId_)) {}
    Scope(const Scope&) = delete;
    ~Scope() {
      jobs_.forgetOwn();
      jobs_.firstOwn_ = outer_;
    }

  private:
    Jobs& jobs_;
    long outer_;
  };

  explicit Jobs(Shell& shell) : shell_(shell) {}

  void add(int pid, Kind kind, OwnProcess) { record(pid, kind); }
  /// Makes up an id for a job that ended with no process. It is like one that has been reaped.
  long addEnded(Ending ending);
  /// Adds an `Orphan`, while an error unwinds.
  void abandon(int pid) noexcept;
  /// Reaps a few that have ended, so that zombies stay few at a bounded cost for each command.
  void reapSome();
  /// These give up when a signal comes, so that its handler can run.
  void waitForAll();
  /// Nothing if there is no such job.
  std::optional<Ending> waitFor(long id);
  /// In a child, the processes are someone else's.
  void clear() {
    running_.clear();
    ended_.clear();
  }

private:
  using Job = std::map<int, Kind>::iterator;
  void record(int pid, Kind kind);
  /// Returns false if it is still running, and otherwise removes it.
  bool reap(Job job, int options);
  bool reapUnlessSignalled(Job job);
  void forgetOwn() { endedAtOnce_.erase(endedAtOnce_.lower_bound(firstOwn_), endedAtOnce_.end()); }

  Shell& shell_;
  std::map<int, Kind> running_;
  /// The job that `reapSome` looked at last.
  int lastTried_ = 0;
  std::unordered_map<int, Ending> ended_;

  /// PID_MAX_LIMIT in proc(5): no process has an id this high.
  static constexpr long firstMadeUpId = 1 << 22;
  long nextId_ = firstMadeUpId;
  /// Where the innermost `Scope` began.
  long firstOwn_ = firstMadeUpId;
  std::map<long, Ending> endedAtOnce_;
};

/// body &
///
/// The job has a process from the start if the symbol `apid` is pinned, as it is by compiled code
/// that mentions it and by `lookForJobIds`.
void runBackground(Shell& shell, Body body);
/// For rc code that has been read, and is yet to run.
void lookForJobIds(Shell& shell, std::string_view code);
/// <{body}, >{body} or <>{body}. The descriptors that it names last until the next `restore`.
List substituteProcess(Shell& shell, Body body, bool readable, bool writable);

} // namespace rc
