// All the state of one rc.
#pragma once

#include "runtime/eval/eval_cache.h"
#include "runtime/host/descriptors.h"
#include "runtime/host/stack.h"
#include "runtime/host/system.h"
#include "runtime/process/channel_io.h"
#include "runtime/process/jobs.h"
#include "runtime/process/pipeline.h"
#include "runtime/process/signals.h"
#include "runtime/process/subshell.h"
#include "runtime/process/unwind.h"
#include "runtime/state/environment.h"
#include "runtime/state/search_path.h"
#include "runtime/state/symbols.h"
#include "runtime/state/variables.h"

#include <bitset>

namespace rc {

/// A script that was compiled into the program.
struct CompiledScript {
  std::string_view name;
  /// The flags of its `#!` line.
  std::string_view flags;
  Code code;
};

struct Shell : Core {
  explicit Shell(const rc_host* given);
  Shell(const Shell&) = delete;

  bool flag(char letter) const { return flags[static_cast<unsigned char>(letter)]; }
  void setFlag(char letter, bool on);
  /// Returns the old value.
  bool setStrict(bool on) {
    bool was = std::exchange(strict, on);
    if (was != on)
      updateAttention();
    return was;
  }
  void updateAttention();

  void setStatus(List value) { store(status->value, std::move(value)); }
  void setStatus(std::string_view text) { setStatus(List(text)); }

  /// Runs the body of a function, `eval` or dot file, one level deeper.
  template <class Callable> void descend(const Callable& body) {
    if (callDepth == maxCallDepth)
      failTooDeep();
    ++callDepth;
    stack.withRoom(body);
    --callDepth;
  }

  /// What to add to a line of `file` to make a `place`.
  Size placeOf(std::string_view file);

  System host;
  Descriptors descriptors{host};
  Stack stack{*this};
  Symbols symbols;
  Symbol& star = symbols["*"];
  Symbol& path = symbols["path"];
  Symbol& ifs = symbols["ifs"];
  Variables variables{*this, stamp};
  Environment environment{*this};
  SearchPath searchPath{*this};
  Signals signals{*this};
  Jobs jobs{*this};
  Feeds feeds{*this};
  EvalCache evalCache;
  std::vector<Pipeline> pipelines;
  std::vector<Pipeline::Stage> stages;

  std::bitset<256> flags;
  /// The code that is running was read under flag e.
  bool strict = false;
  ToolMode toolMode = ToolMode::Auto;
  bool elidesForks = true;

  /// The names that `place` refers to. The files of `scripts` come first.
  std::vector<std::string> files;
  std::vector<CompiledScript> scripts;

  /// The innermost subshell that has no process of its own.
  Subshell* subshell = nullptr;
  /// The outermost of those that may neither block nor take long, and the steps that it has left.
  Subshell* hurried = nullptr;
  long timeLeft = 0;
  /// This process is a forked subshell, and perhaps a pipeline's `Subshell::middle` stage.
  bool isChild = false;
  bool isMiddleStage = false;
  /// How many forked shells are waiting above this one.
  Size generation = 0;
  /// This process belongs to a program that embeds the script.
  bool isGuest = false;
  /// What a guest must put back, once it has changed them.
  std::optional<unsigned> startingMask;
  OwnedFd startingDirectory;
  /// The prompt that an error or an interrupt goes back to.
  const Checkpoint* recovery = nullptr;

private:
  [[noreturn]] void failTooDeep();
};

/// The slow half of `rc_poll`.
void attend(Shell& shell, bool checked);

} // namespace rc
