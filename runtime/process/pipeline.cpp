#include "runtime/process/pipeline.h"

#include "runtime/eval/command.h"
#include "runtime/process/shell.h"

#include <poll.h>

#include <algorithm>

namespace rc {
namespace {

/// Whether the enclosing subshell is sure to need no process before the pipeline is over, and its
/// stages cannot write to a sink, which nobody would be draining.
bool isSelfContained(Shell& shell, Symbol* consumer) {
  const auto& entries = shell.descriptors.entries();
  return consumer && isProgram(shell, *consumer) &&
         std::none_of(entries.begin(), entries.end(), [](const Descriptors::Entry& entry) {
           return entry.number != 1 && entry.channel && entry.channel->kind == Channel::Kind::Sink;
         });
}

bool writerHasGone(Shell& shell, int reader) {
  pollfd request{reader, 0, 0};
  return reader < 0 || shell.host.retry(&rc_host::poll, &request, 1, 0) > 0;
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

void beginPipeline(Shell& shell, Symbol* consumer) {
  shell.pipelines.push_back({shell.descriptors.mark(), shell.stages.size(),
                             shell.subshell && isSelfContained(shell, consumer)});
}

void runStage(Shell& shell, Body body, int output, int input) {
  Subshell stage(shell, Subshell::Kind::Stage);
  stage.output = std::make_shared<Channel>(Channel::Kind::Sink);
  stage.output->isPipe = true;
  stage.outputNumber = output;
  stage.selfContained = shell.pipelines.back().selfContained;
  stage.middle = shell.stages.size() > shell.pipelines.back().firstStage;
  stage.run(body);
  shell.stages.push_back({stage.pid, stage.ending, std::move(stage.errors)});

  Pipeline& pipeline = shell.pipelines.back();
  pipeline.reader = stage.reader.get();
  if (stage.reader)
    stage.output->becomeReal(std::move(stage.reader));
  else
    stage.output->kind = Channel::Kind::Filled;
  shell.descriptors.restore(pipeline.mark);
  shell.descriptors.set(input, std::move(stage.output));
}

void endPipeline(Shell& shell) {
  const Pipeline pipeline = shell.pipelines.back();
  bool endedFirst = writerHasGone(shell, pipeline.reader);
  shell.descriptors.restore(pipeline.mark);

  for (Size i = pipeline.firstStage; i < shell.stages.size(); ++i) {
    int pid = shell.stages[i].pid;
    if (pid != 0)
      shell.stages[i].ending = awaitChild(shell, pid);
    shell.stages[i].pid = 0;
    // plan9port tells of a signal only if the process outlived the command after it.
    Pipeline::Stage stage = shell.stages[i];
    if (int signal = stage.ending.signal; signal != 0)
      if (signal == SIGPIPE || !endedFirst || i > pipeline.firstStage)
        reportSignal(shell, stage.errors.value_or(shell.descriptors.get(2)), pid, stage.ending);
  }

  static constexpr Value bar = value("|");
  List earlier = fold(std::span(shell.stages).subspan(pipeline.firstStage)).status();
  Value last{*shell.status->value.begin(), 1};
  const Value* parts[] = {&earlier, &bar, &last};
  shell.setStatus(glue(parts));
  abandonPipeline(shell);
  abi::rc_poll(&shell, false);
}

void abandonPipeline(Shell& shell) {
  for (; shell.stages.size() > shell.pipelines.back().firstStage; shell.stages.pop_back())
    if (int pid = shell.stages.back().pid; pid != 0)
      shell.jobs.abandon(pid);
  shell.pipelines.pop_back();
}

} // namespace rc
