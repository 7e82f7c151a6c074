#include "runtime/process/pipeline.h"

#include "runtime/process/shell.h"

#include <poll.h>

#include <algorithm>

namespace rc {
namespace {

/// Whether the enclosing subshell is sure to need no process before the pipeline is over, and its
/// stages cannot write to a sink, which nobody would be draining.
bool isSelfContained(Shell& shell, bool endsInProgram) {
  const auto& entries = shell.descriptors.entries();
  return endsInProgram &&
         std::none_of(entries.begin(), entries.end(), [](const Descriptors::Entry& entry) {
           return entry.number != 1 && entry.channel && entry.channel->kind == Channel::Kind::Sink;
         });
}

bool writerHasGone(Shell& shell, int reader) {
  pollfd request{reader, 0, 0};
  return reader < 0 || shell.host.retry(&rc_host::poll, &request, 1, 0) > 0;
}

/// Waits for a stage, and says whether those before it count. In plan9port each stage's shell waits
/// for the stage before it, unless it is cut short.
bool awaitStage(Shell& shell, Size index, bool endedFirst) {
  // A handler that runs meanwhile may move the stages.
  std::vector<Pipeline::Stage>& stages = shell.pipelines.stages;
  const int pid = stages[index].pid;
  if (pid != 0)
    stages[index].ending = awaitChild(shell, pid);
  Pipeline::Stage& stage = stages[index];
  stage.pid = 0;
  const bool goesOn = index > shell.pipelines.open.back().firstStage && !stage.cutShort.isRaised();
  // plan9port tells of a signal only if the process outlived the command after it.
  if (int signal = stage.ending.signal; signal != 0 && (signal == SIGPIPE || !endedFirst || goesOn))
    reportSignal(shell, stage.errors.value_or(shell.descriptors.get(2)), pid, stage.ending);
  return goesOn;
}

/// The earlier stages are a subshell of their own, whose status is an exit code.
Ending fold(std::span<const Pipeline::Stage> stages) {
  Ending first = stages.front().ending;
  if (stages.size() == 1 || first.code != 0)
    return first;
  return {!std::all_of(stages.begin(), stages.end(),
                       [](const Pipeline::Stage& stage) { return stage.ending.succeeded(); })};
}

} // namespace

bool Pipelines::hasProcessesSince(Size depth) const {
  return depth < open.size() && std::any_of(
                                    stages.begin() + open[depth].firstStage, stages.end(),
                                    [](const Pipeline::Stage& stage) { return stage.pid != 0; });
}

void beginPipeline(Shell& shell, bool endsInProgram) {
  const bool alone = shell.subshell && isSelfContained(shell, endsInProgram);
  shell.pipelines.open.push_back({shell.descriptors.mark(), shell.pipelines.stages.size(),
                                  alone ? ForkOrder::Alone : ForkOrder::AfterOuter});
}

void runStage(Shell& shell, Body body, int output, int input) {
  const bool isFirst = shell.pipelines.stages.size() == shell.pipelines.open.back().firstStage;
  Subshell stage(shell, isFirst ? Subshell::Role::FirstStage : Subshell::Role::LaterStage);
  stage.output = std::make_shared<Channel>(Channel::Kind::Sink);
  stage.output->isPipe = true;
  stage.outputNumber = output;
  stage.forkOrder = shell.pipelines.open.back().forkOrder;
  stage.run(body);
  shell.pipelines.stages.push_back(
      {stage.pid, stage.ending, std::move(stage.errors), std::move(stage.cutShort)});

  Pipeline& pipeline = shell.pipelines.open.back();
  pipeline.reader = stage.reader.get();
  if (stage.reader)
    stage.output->becomeReal(std::move(stage.reader));
  else
    stage.output->kind = Channel::Kind::Filled;
  shell.descriptors.restore(pipeline.mark);
  shell.descriptors.set(input, std::move(stage.output));
}

void endPipeline(Shell& shell) {
  const Pipeline pipeline = shell.pipelines.open.back();
  bool endedFirst = writerHasGone(shell, pipeline.reader);
  shell.descriptors.restore(pipeline.mark);

  const std::vector<Pipeline::Stage>& stages = shell.pipelines.stages;
  Size first = stages.size() - 1;
  while (awaitStage(shell, first, endedFirst))
    --first;

  static constexpr Value bar = value("|");
  List earlier = fold(std::span(stages).subspan(first)).status();
  Value last{*shell.status->value.begin(), 1};
  const Value* parts[] = {&earlier, &bar, &last};
  shell.setStatus(glue(parts));
  abandonPipeline(shell);
  makeWayForStragglers(shell);
  abi::rc_poll(&shell, false);
}

void abandonPipeline(Shell& shell) {
  auto& [open, stages] = shell.pipelines;
  for (; stages.size() > open.back().firstStage; stages.pop_back())
    if (int pid = stages.back().pid; pid != 0)
      shell.jobs.abandon(pid);
  open.pop_back();
}

} // namespace rc
