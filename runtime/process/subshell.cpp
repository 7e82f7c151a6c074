#include "runtime/process/subshell.h"

#include "runtime/process/channel_io.h"
#include "runtime/process/shell.h"
#include "runtime/value/words.h"

namespace rc {
namespace {

/// About as many commands as take the time of a fork.
constexpr long timeSlice = 4000;

/// About as many as take the time to unwind one subshell, as the parent of a fork must.
constexpr long stepsToUnwind = 200;

void setHurried(Shell& shell, Subshell* subshell, long steps = timeSlice) {
  shell.hurried = subshell;
  shell.timeLeft = steps;
  shell.updateAttention();
}

} // namespace

/// Is the innermost subshell for as long as it lives, however it is left.
class Subshell::Scope {
public:
  explicit Scope(Subshell& subshell)
      : subshell_(subshell), shell_(subshell.shell), status_(shell_.status->value),
        ifNot_(shell_.ifNot) {
    shell_.subshell = &subshell;
    shell_.variables.watchWrites();
    // A handler must not be kept waiting by a subshell that its signal would have ended.
    if (!shell_.hurried && (subshell.kind == Subshell::Kind::Stage || shell_.signals.hasHandlers()))
      setHurried(shell_, &subshell);
  }
  Scope(const Scope&) = delete;

  ~Scope() {
    // Whatever has been thrown, a child must not go on with its parent's work.
    if (subshell_.isProcess_)
      endProcess(shell_, subshell_.ending);
    subshell_.checkpoint.restore(shell_);
    shell_.variables.rollBack(subshell_.checkpoint.variables);
    // Calls and commands write these two without the log, which may have older values of them.
    store(shell_.star.value, subshell_.checkpoint.arguments);
    shell_.setStatus(std::move(status_));
    shell_.ifNot = ifNot_;
    shell_.subshell = subshell_.outer;
    if (shell_.hurried == &subshell_)
      setHurried(shell_, nullptr);
  }

private:
  Subshell& subshell_;
  Shell& shell_;
  List status_;
  bool ifNot_;
};

Subshell::Subshell(Shell& shell, Kind kind)
    : shell(shell), kind(kind), outer(shell.subshell), serial(++shell.stamp), checkpoint(shell),
      eager(!shell.elidesForks) {}

void Subshell::run(Body body) {
  try {
    Scope scope(*this);
    if (output)
      shell.descriptors.set(outputNumber, output);
    if (eager)
      fork();
    if (pid == 0) {
      guardMemory(shell, body);
      ending.code = exitCode(*shell.status->value.begin());
    }
  } catch (const LeaveSubshell& leave) {
    if (leave.target != this)
      throw;
  }
  if (pid < 0)
    failToFork();
}

void Subshell::failToFork() const {
  if (shell.generation == maxGeneration)
    fail(shell, "subshells with processes of their own are nested too deeply; the limit is " +
                    std::to_string(maxGeneration));
  failSystem(shell, "can't fork", pid);
}

void Subshell::forkMidway() {
  fork();
  if (pid == 0)
    return;
  releaseFrames(shell, checkpoint.frame);
  throw LeaveSubshell{this};
}

void Subshell::detachFromOuter() {
  if (kind == Kind::Stage && !selfContained && outer)
    outer->forkMidway();
}

void Subshell::fork() {
  detachFromOuter();

  // What the subshell has made since it began stays in memory, in the child.
  std::vector<ChannelPtr> shared =
      shell.descriptors.inMemoryAt(checkpoint.descriptors + (output != nullptr));
  std::erase_if(shared, [](const ChannelPtr& c) { return c->kind == Channel::Kind::Null; });

  shell.environment.beforeFork();
  Handover handover(shell);
  int failure = shell.generation == maxGeneration ? -EAGAIN : handover.prepare(shared);
  pid = failure ? failure : shell.signals.fork();
  shell.searchPath.forget();
  if (pid > 0)
    handover.finishInParent(this);
  if (pid != 0)
    return;

  std::string unsent = kind == Kind::Stage ? std::move(output->bytes) : "";
  handover.finishInChild();
  becomeProcess(unsent);
}

void Subshell::becomeProcess(std::string_view unsent) {
  isProcess_ = true;
  ending = {1};
  ++shell.generation;
  shell.isChild = true;
  shell.isGuest = false;
  shell.isMiddleStage = middle;
  shell.recovery = nullptr;
  shell.jobs.clear();
  shell.descriptors.abandonBefore(checkpoint.descriptors);

  Subshell* hurried = nullptr;
  long steps = timeSlice;
  Subshell** link = &shell.subshell;
  for (; *link != this; link = &(*link)->outer, steps += stepsToUnwind)
    if ((*link)->kind == Kind::Stage)
      hurried = *link;
  *link = nullptr;

  // With nothing in a hurry, since a further fork would let later output overtake this.
  shell.hurried = nullptr;
  if (int failure = unsent.empty() ? 0 : writeAll(shell, *output, unsent);
      failure && failure != -EPIPE) {
    warn(shell, "can't write to a pipe: " + errorText(failure));
    endProcess(shell, ending);
  }
  setHurried(shell, hurried, steps);
}

bool Subshell::mayHandOver() {
  if (shell.hurried != this || (kind == Kind::Stage && !output->bytes.empty()))
    return false;
  detachFromOuter();
  return true;
}

void Subshell::handOver(int child) {
  pid = child;
  if (middle) {
    // Holding the pipe open would keep its reader waiting, and a sink is not to be written late.
    ChannelPtr channel = shell.descriptors.get(2);
    errors = channel && channel->kind != Channel::Kind::Sink ? channel : nullptr;
  }
  setHurried(shell, nullptr);
}

void mayBlock(Shell& shell) {
  while (shell.hurried)
    shell.hurried->forkMidway();
}

void needProcess(Shell& shell) {
  mayBlock(shell);
  if (shell.subshell)
    shell.subshell->forkMidway();
}

void spendTimeSlice(Shell& shell, long steps) {
  shell.timeLeft -= steps;
  // The stages inside it get a slice of their own, or a deep recursion would fork at every level.
  if (shell.hurried && shell.timeLeft < 0)
    shell.hurried->forkMidway();
}

namespace {

Ending finish(Subshell& subshell) {
  Shell& shell = subshell.shell;
  Ending ending = subshell.pid != 0 ? awaitChild(shell, subshell.pid) : subshell.ending;
  if (ending.signal != 0)
    reportSignal(shell, shell.descriptors.get(2), subshell.pid, ending);
  return ending;
}

} // namespace

Ending runAwaited(Shell& shell, Body body, bool forkAtOnce) {
  if (forkAtOnce)
    mayBlock(shell);
  Subshell subshell(shell, Subshell::Kind::Awaited);
  subshell.eager |= forkAtOnce;
  subshell.run(body);
  return finish(subshell);
}

void runSubshell(Shell& shell, Body body) { shell.setStatus(runAwaited(shell, body).status()); }

List capture(Shell& shell, Body body, const Value& separators) {
  Subshell subshell(shell, Subshell::Kind::Awaited);
  subshell.output = std::make_shared<Channel>(Channel::Kind::Sink);
  subshell.run(body);
  try {
    shell.feeds.drain(*subshell.output);
  } catch (...) {
    if (subshell.pid != 0)
      shell.jobs.abandon(subshell.pid);
    throw;
  }
  shell.setStatus(finish(subshell).status());
  return splitOutput(std::move(subshell.output->bytes), firstOf(separators));
}

} // namespace rc
