// One rc: four parts, divided by how long their contents last.
//
//   Setup         is fixed before the first command
//   ControlState  belongs to the running command, and a `Checkpoint` puts it back
//   Names         is covered by the undo log
//   ProcessState  belongs to the process, so a fork changes it and a subshell may not
#pragma once

#include "runtime/host/descriptors.h"
#include "runtime/host/stack.h"
#include "runtime/host/system.h"
#include "runtime/process/channel_io.h"
#include "runtime/process/jobs.h"
#include "runtime/process/observer.h"
#include "runtime/process/pipeline.h"
#include "runtime/process/signals.h"
#include "runtime/process/subshell.h"
#include "runtime/process/unwind.h"
#include "runtime/state/names.h"

#include <bitset>

namespace rc {

struct Plan9;

/// A script that was compiled into the program.
struct CompiledScript {
  /// Empty if it is reached only as a file of an embedded folder.
  std::string_view name;
  /// The flags of its `#!` line.
  std::string_view flags;
  Code code;
};

struct Setup {
  explicit Setup(const rc_host* given) : host(given) {}

  /// The `Place::file` of a file that is read at run time.
  unsigned numberOfFile(std::string_view name);

  System host;
  ToolMode toolMode = ToolMode::Auto;
  bool elidesForks = true;
  /// Cleared by whoever looks at the shell in a way that a `BorrowedRc` would not notice.
  bool lendsToChildRc = true;
  /// The main script, and then the embedded ones.
  std::vector<CompiledScript> scripts;
  /// The files of `scripts`, and then those read since. A number, once given, keeps its meaning.
  std::vector<std::string> files;
  std::vector<std::unique_ptr<Observer>> observers;
};

/// With `Activation`, which compiled code reaches through `Core`.
struct ControlState {
  ControlState(Core& core, const System& host) : descriptors(host), stack(core) {}

  Descriptors descriptors;
  Stack stack;
  Pipelines pipelines;
  /// The innermost subshell that has no process of its own.
  Subshell* subshell = nullptr;
  TimeSlice timeSlice;
};

/// What a process is to those around it. It is replaced whole, so a new field starts at its default
/// in every child.
struct Lineage {
  /// Set in a forked subshell.
  std::optional<Subshell::Role> role;
  SharedFlag* cutShort = nullptr;
  /// How many forked shells are waiting above this one.
  Size generation = 0;
  /// The prompt that an error or an interrupt goes back to.
  const Checkpoint* recovery = nullptr;
  /// A run-time error has ended the script.
  bool hasFailed = false;
  /// This process belongs to a program that embeds the script.
  bool isGuest = false;
  /// What a guest must put back, once it has changed them.
  std::optional<unsigned> startingMask;
  OwnedFd startingDirectory;
};

using Flags = std::bitset<256>;
Flags flagsNamed(std::string_view letters);

struct ProcessState {
  explicit ProcessState(Shell& shell) : signals(shell), jobs(shell), feeds(shell) {}

  /// In the child of a fork, which is a subshell if it has a `role` and otherwise a new rc.
  void becomeChild(std::optional<Subshell::Role> role, Size generation) {
    lineage = {.role = role, .generation = generation};
    jobs.clear();
    feeds.clear();
  }

  Signals signals;
  Jobs jobs;
  Feeds feeds;
  Lineage lineage;
  /// Null unless --system=plan9 was given.
  std::shared_ptr<Plan9> plan9;

protected:
  Flags flags_;
};

struct Shell : Core, Setup, ControlState, Names, ProcessState {
  explicit Shell(const rc_host* given);
  Shell(const Shell&) = delete;

  bool flag(char letter) const { return flags_[static_cast<unsigned char>(letter)]; }
  void setFlag(char letter, bool on, OwnProcess);
  void updateAttention();

  void setStatus(List value) { store(status->value, std::move(value)); }
  void setStatus(std::string_view text) { setStatus(List(text)); }

  /// Makes this the innermost subshell that has no process, or null if there is none.
  void setSubshell(Subshell* innermost);

  bool isObserved() const { return !observers.empty(); }
  template <class Event, class... Details> void notify(Event event, const Details&... details) {
    if (isObserved()) [[unlikely]]
      notifyEach(event, details...);
  }

  /// Runs the body of a function, `eval` or dot file, one level deeper.
  template <class Callable> void descend(Callee callee, const Callable& body) {
    if (callDepth == maxCallDepth)
      failTooDeep();
    const Place caller = place;
    notify(&Observer::enterCall, callee);
    ++callDepth;
    stack.withRoom(body);
    --callDepth;
    if (isObserved()) [[unlikely]] {
      place = caller;
      notifyEach(&Observer::leaveCall);
    }
  }

  /// Leaves what a new rc would have: the environment and the descriptors.
  void startAfresh(OwnProcess process);

private:
  friend BorrowedRc;
  Flags exchangeFlags(const Flags& flags);
  [[noreturn]] void failTooDeep();

  template <class Event, class... Details>
  [[gnu::noinline]] void notifyEach(Event event, Details... details) {
    for (const auto& observer : observers)
      (*observer.*event)(details...);
  }
};

inline Shell& shellOf(Core* core) { return static_cast<Shell&>(*core); }

/// Warns of the variables and functions that the environment has had to leave out.
void warnOfOversized(Shell& shell);

} // namespace rc
