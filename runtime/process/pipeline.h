// Pipelines. The last command runs in the shell, between the last `runStage` and `endPipeline`.
#pragma once

#include "runtime/host/descriptors.h"
#include "runtime/host/shared_memory.h"
#include "runtime/value/body.h"
#include "runtime/value/status.h"

namespace rc {

struct Shell;

/// Whether a stage may get a process while the subshell around its pipeline has none.
enum class ForkOrder : bool {
  /// The stage's process would be a child that the subshell loses if it forks later.
  AfterOuter,
  /// Nothing that can need a process runs before the stages have been waited for.
  Alone,
};

struct Pipeline {
  struct Stage {
    int pid;
    Ending ending;
    /// Where to report a signal, if that is not the pipeline's standard error.
    std::optional<ChannelPtr> errors;
    SharedFlag cutShort;
  };

  Descriptors::Mark mark;
  /// Where its stages start in `Pipelines::stages`.
  Size firstStage;
  ForkOrder forkOrder;
  /// The real descriptor that the last command reads, if a process writes to it.
  int reader = -1;
};

/// Those that are under way, the innermost last.
struct Pipelines {
  /// Whether any but the outermost `depth` has a stage that is still to be waited for.
  bool hasProcessesSince(Size depth) const;

  std::vector<Pipeline> open;
  std::vector<Pipeline::Stage> stages;
};

/// `endsInProgram`: `ast::Pipeline::consumer` is now neither a function nor a builtin.
void beginPipeline(Shell& shell, bool endsInProgram);
void runStage(Shell& shell, Body body, int output, int input);
void endPipeline(Shell& shell);

/// Drops the innermost pipeline without waiting for it.
void abandonPipeline(Shell& shell);

} // namespace rc
