#include "runtime/subshell.h"

#include "runtime/channel_io.h"
#include "runtime/shell.h"
#include "runtime/words.h"

namespace rc {
namespace {

/// About as many commands as take the time of a fork.
constexpr long timeSlice = 4000;

/// Returns only in the child.
void forkMidway(Subshell& subshell) {
  subshell.fork();
  if (subshell.pid == 0)
    return;
  releaseFrames(subshell.shell, subshell.checkpoint.frame);
  throw LeaveSubshell{&subshell};
}

void setHurried(Shell& shell, Subshell* subshell) {
  shell.hurried = subshell;
  shell.timeLeft = timeSlice;
  shell.updateAttention();
}

/// Is the innermost subshell for as long as it lives, however it is left.
class Scope {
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

} // namespace

Subshell::Subshell(Shell& shell, Kind kind)
    : shell(shell), kind(kind), outer(shell.subshell), serial(++shell.stamp), checkpoint(shell),
      eager(!shell.elidesForks) {}

void Subshell::run(Body body) {
  Scope scope(*this);
  try {
    if (output)
      shell.descriptors.set(outputNumber, output);
    if (eager)
      fork();
    if (pid != 0)
      return;
    guardMemory(shell, body);
    ending.code = exitCode(*shell.status->value.begin());
  } catch (const LeaveSubshell& leave) {
    if (leave.target != this)
      throw;
  }
  if (isProcess_)
    endProcess(shell, ending);
}

void Subshell::detachFromOuter() {
  if (kind == Kind::Stage && !selfContained && outer)
    forkMidway(*outer);
}

void Subshell::fork() {
  detachFromOuter();

  // The sinks of the subshells inside this one stay in memory, in the child.
  std::vector<ChannelPtr> shared = shell.descriptors.reachable(checkpoint.descriptors);
  for (Subshell* inner = shell.subshell; inner != this; inner = inner->outer)
    std::erase(shared, inner->output);
  std::erase_if(shared, [](const ChannelPtr& c) { return c->kind == Channel::Kind::Null; });

  Handover handover(shell);
  int failure = handover.prepare(shared);
  pid = failure ? failure : shell.signals.fork();
  if (pid < 0)
    failSystem(shell, "can't fork", std::exchange(pid, 0));
  shell.searchPath.forget();
  if (pid != 0)
    return handover.finishInParent(this);

  std::string written = kind == Kind::Stage ? std::move(output->bytes) : "";
  handover.finishInChild();
  becomeProcess();
  if (!written.empty())
    writeAll(shell, *output, written);
}

void Subshell::becomeProcess() {
  isProcess_ = true;
  shell.isChild = true;
  shell.isGuest = false;
  shell.isMiddleStage = middle;
  shell.recovery = nullptr;
  shell.jobs.clear();
  shell.descriptors.abandonBefore(checkpoint.descriptors);

  Subshell* hurried = nullptr;
  Subshell** link = &shell.subshell;
  for (; *link != this; link = &(*link)->outer)
    if ((*link)->kind == Kind::Stage)
      hurried = *link;
  *link = nullptr;
  setHurried(shell, hurried);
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
    forkMidway(*shell.hurried);
}

void needProcess(Shell& shell) {
  mayBlock(shell);
  if (shell.subshell)
    forkMidway(*shell.subshell);
}

void spendTimeSlice(Shell& shell, long steps) {
  if (shell.hurried && (shell.timeLeft -= steps) < 0)
    mayBlock(shell);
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
  shell.feeds.drain(*subshell.output);
  shell.setStatus(finish(subshell).status());
  return splitOutput(std::move(subshell.output->bytes), firstOf(separators));
}

} // namespace rc
