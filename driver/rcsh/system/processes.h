// Finding and ending whole families of processes, through /proc.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace rc {

struct Process {
  int pid = 0;
  char state = 0;
  int parent = 0;
  int group = 0;
  int session = 0;
  /// In clock ticks since boot.
  std::uint64_t start = 0;
};

/// Divides the processes into those that were there and those that came later.
class Moment {
public:
  static Moment now();
  bool precedes(const Process& process) const;

private:
  std::uint64_t tick_ = 0;
  int lastPid_ = 0;
};

/// Picks the heads of families. Each stands for itself and its descendants, but never for this
/// process.
using Heads = std::function<bool(const Process&)>;

/// The members that have not ended, parents first.
std::vector<int> membersOf(const Heads& heads);

/// Stops the families, so that none can grow or slip away, and lets them go on at its end.
class Frozen {
public:
  explicit Frozen(const Heads& heads);
  Frozen(const Frozen&) = delete;
  ~Frozen();

  /// Returns how many belong to another user, and so live on.
  int kill();

private:
  std::vector<int> pids_;
};

/// Sends SIGHUP and SIGCONT, as a terminal does, and kills whatever is left after three seconds.
void hangUpOn(const Heads& heads);

/// Ctrl-C and Ctrl-\ then do nothing to this process, but still reach the programs that it starts.
void withstandKeys();

/// In a child that is to start afresh: no signal is caught, ignored or blocked.
void resetSignals();

} // namespace rc
