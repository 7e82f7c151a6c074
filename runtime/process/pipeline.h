// Pipelines. The last command runs in the shell, between the last `runStage` and `endPipeline`.
#pragma once

#include "runtime/host/descriptors.h"
#include "runtime/value/body.h"
#include "runtime/value/status.h"

namespace rc {

struct Shell;
struct Symbol;

struct Pipeline {
  struct Stage {
    int pid;
    Ending ending;
    /// Where to report a signal, if that is not the pipeline's standard error.
    std::optional<ChannelPtr> errors;
  };

  Descriptors::Mark mark;
  /// Where its stages start in `Shell::stages`.
  Size firstStage;
  bool selfContained;
  /// The real descriptor that the last command reads, if a process writes to it.
  int reader = -1;
};

/// `consumer` is `ast::Pipeline::consumer`.
void beginPipeline(Shell& shell, Symbol* consumer);
void runStage(Shell& shell, Body body, int output, int input);
void endPipeline(Shell& shell);

/// Drops the innermost pipeline without waiting for it.
void abandonPipeline(Shell& shell);

} // namespace rc
