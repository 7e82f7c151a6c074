#include "runtime/process/subshell.h"

#include "runtime/process/borrowed_rc.h"
#include "runtime/process/channel_io.h"
#include "runtime/process/plan9/plan9.h"
#include "runtime/process/shell.h"
#include "runtime/value/words.h"

namespace rc {
namespace {

/// About as many commands as take the time of a fork.
constexpr long stepsInSlice = 4000;

/// About as many as take the time to unwind one subshell, as the parent of a fork must.
constexpr long stepsToUnwind = 200;

void giveTimeSlice(Shell& shell, Subshell* owner, long steps = stepsInSlice) {
  shell.timeSlice = {owner, steps};
  shell.updateAttention();
}

void endTimeSlices(Shell& shell, ForkCause cause) {
  while (shell.timeSlice.owner)
    shell.timeSlice.owner->forkMidway(cause);
}

} // namespace

/// Is the innermost subshell for as long as it lives, however it is left.
class Subshell::Scope {
public:
  explicit Scope(Subshell& subshell)
      : subshell_(subshell), shell_(subshell.shell), jobs_(shell_.jobs) {
    shell_.notify(&Observer::enterSubshell);
    shell_.setSubshell(&subshell);
    // A handler must not be kept waiting by a subshell that its signal would have ended.
    if (!shell_.timeSlice.owner && (subshell.isConcurrent() || shell_.signals.hasHandlers()))
      giveTimeSlice(shell_, &subshell);
  }
  Scope(const Scope&) = delete;

  ~Scope() {
    // Whatever has been thrown, a child must not go on with its parent's work.
    if (subshell_.phase_ == Phase::Separate)
      endProcess(shell_, subshell_.ending);
    if (subshell_.phase_ == Phase::Borrowing)
      subshell_.advance(Phase::Ended);
    subshell_.checkpoint.rollBack(shell_);
    shell_.setSubshell(subshell_.outer);
    shell_.notify(&Observer::leaveSubshell);
    if (shell_.timeSlice.owner == &subshell_)
      giveTimeSlice(shell_, nullptr);
  }

private:
  Subshell& subshell_;
  Shell& shell_;
  Jobs::Scope jobs_;
};

Subshell::Subshell(Shell& shell, Role role)
    : shell(shell), role(role), outer(shell.subshell), serial(++shell.stamp), checkpoint(shell) {
  if (!shell.elidesForks)
    forksOnEntry = ForkCause::Option;
}

void Subshell::advance(Phase next) {
  RC_INVARIANT(phase_ == Phase::Borrowing, "a subshell stops borrowing only once");
  phase_ = next;
}

void Subshell::run(Body body) {
  try {
    Scope scope(*this);
    if (output)
      shell.descriptors.set(outputNumber, output);
    if (forksOnEntry)
      fork(*forksOnEntry);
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
  if (shell.lineage.generation == maxGeneration)
    fail(shell, "subshells with processes of their own are nested too deeply; the limit is " +
                    std::to_string(maxGeneration));
  failSystem(shell, "can't fork", pid);
}

void Subshell::forkMidway(ForkCause cause) {
  fork(cause);
  if (pid == 0)
    return;
  releaseFrames(shell, checkpoint.activation.frame);
  throw LeaveSubshell{this};
}

void Subshell::detachFromOuter() {
  if (forkOrder == ForkOrder::AfterOuter && outer)
    outer->forkMidway(ForkCause::InnerStage);
  if (Subshell* enclosing = innermostRc(outer))
    enclosing->forkMidway(ForkCause::ChildRc);
}

void Subshell::fork(ForkCause cause) {
  // Child rcs may be nested as deeply as calls, and each forks the one around it.
  shell.stack.withRoom([&] { detachFromOuter(); });
  RC_INVARIANT(!shell.pipelines.hasProcessesSince(checkpoint.pipelines),
               "its children would stay with the parent");

  // What the subshell has made since it began stays in memory, in the child.
  std::vector<ChannelPtr> shared =
      shell.descriptors.inMemoryAt(checkpoint.descriptors + (output != nullptr));
  std::erase_if(shared, [](const ChannelPtr& c) { return c->kind == Channel::Kind::Null; });

  shell.environment.beforeFork();
  Handover handover(shell);
  int failure = shell.lineage.generation == maxGeneration       ? -EAGAIN
                : role == Role::LaterStage && !cutShort.share() ? -ENOMEM
                                                                : handover.prepare(shared);
  pid = failure ? failure : shell.signals.fork();
  advance(pid == 0 ? Phase::Separate : Phase::Forked);
  if (pid >= 0)
    shell.notify(&Observer::fork, cause, pid == 0, !isConcurrent());
  if (pid > 0)
    handover.finishInParent(this);
  if (pid != 0)
    return;

  std::string unsent = isStage() ? std::move(output->bytes) : "";
  handover.finishInChild();
  becomeProcess(unsent);
}

void Subshell::becomeProcess(std::string_view unsent) {
  ending = {1};
  // A job may outlive its parents, and start its own successor for ever.
  shell.becomeChild(role, role == Role::Job ? 0 : shell.lineage.generation + 1);
  shell.lineage.cutShort = &cutShort;
  shell.space.leaveTidyingToParent();
  shell.descriptors.abandonBefore(checkpoint.descriptors);

  // The outermost stage or job that still borrows gets a slice of its own.
  Subshell* heir = nullptr;
  long steps = stepsInSlice;
  Subshell** link = &shell.subshell;
  for (; *link != this; link = &(*link)->outer, steps += stepsToUnwind)
    if ((*link)->isConcurrent())
      heir = *link;
  *link = nullptr;
  shell.setSubshell(shell.subshell);

  // With no slice running, since a further fork would let later output overtake this.
  shell.timeSlice = {};
  if (int failure = unsent.empty() ? 0 : writeAll(shell, *output, unsent);
      failure && failure != -EPIPE) {
    warn(shell, "can't write to a pipe: " + errorText(failure));
    endProcess(shell, ending);
  }
  if (rc)
    rc->takeProcess();
  if (lastTool)
    lastTool->closeTheRest();
  giveTimeSlice(shell, heir, steps);
}

bool Subshell::prepareHandOver() {
  if (shell.timeSlice.owner != this || role == Role::Job || (isStage() && !output->bytes.empty()))
    return false;
  detachFromOuter();
  return true;
}

void Subshell::handOver(int child) {
  advance(Phase::HandedOver);
  pid = child;
  if (role == Role::LaterStage) {
    // Holding the pipe open would keep its reader waiting, and a sink is not to be written late.
    ChannelPtr channel = shell.descriptors.get(2);
    errors = channel && channel->kind != Channel::Kind::Sink ? channel : nullptr;
  }
  giveTimeSlice(shell, nullptr);
}

LastTool::LastTool(Shell& shell) : job_(shell.subshell), inheritance_(shell.descriptors) {
  if (job_)
    job_->lastTool = &inheritance_;
  else
    inheritance_.closeTheRest();
}

LastTool::~LastTool() {
  if (job_)
    job_->lastTool = nullptr;
}

bool LastTool::isNeeded(const Shell& shell) {
  // The files of /env are read back as the process ends, and an observer may have a last word.
  if (shell.plan9 && shell.plan9->isWriting())
    return false;
  const std::optional role = shell.subshell ? shell.subshell->role : shell.lineage.role;
  return role ? role == Subshell::Role::Job : !shell.isObserved();
}

Subshell* innermostRc(Subshell* subshell) {
  while (subshell && !subshell->rc)
    subshell = subshell->outer;
  return subshell;
}

void noteCutShort(Shell& shell) {
  // However a child rc ends, it is a command that has run its course.
  if (Subshell* subshell = shell.subshell; subshell && !subshell->rc)
    subshell->cutShort.raise();
  else if (!subshell && shell.lineage.role == Subshell::Role::LaterStage)
    shell.lineage.cutShort->raise();
}

void giveProcess(Subshell& subshell, ForkCause cause) {
  // The parent is about to wait for it.
  const TimeSlice& slice = subshell.shell.timeSlice;
  while (slice.owner && slice.owner->serial < subshell.serial)
    slice.owner->forkMidway(cause);
  subshell.forkMidway(cause);
}

void mayBlock(Shell& shell) { endTimeSlices(shell, ForkCause::MayBlock); }

OwnProcess needProcess(Shell& shell) {
  endTimeSlices(shell, ForkCause::NeedsProcess);
  if (shell.subshell)
    shell.subshell->forkMidway(ForkCause::NeedsProcess);
  RC_INVARIANT(!shell.subshell, "the innermost subshell now has the process");
  return {};
}

void makeWayForStragglers(Shell& shell) {
  for (Subshell* subshell = shell.subshell; subshell && !shell.feeds.empty();
       subshell = subshell->outer)
    // The end of a pipeline comes here again.
    if (subshell->output && shell.feeds.readerFor(*subshell->output) >= 0 &&
        !shell.pipelines.hasProcessesSince(subshell->checkpoint.pipelines))
      return subshell->forkMidway(ForkCause::Straggler);
}

void spendTimeSlice(Shell& shell, long steps) {
  shell.timeSlice.stepsLeft -= steps;
  // The stages inside it get a slice of their own, or a deep recursion would fork at every level.
  if (shell.timeSlice.owner && shell.timeSlice.stepsLeft < 0)
    shell.timeSlice.owner->forkMidway(ForkCause::RanLong);
}

namespace {

Ending finish(Subshell& subshell) {
  Shell& shell = subshell.shell;
  Ending ending = subshell.pid != 0 ? awaitChild(shell, subshell.pid) : subshell.ending;
  if (ending.signal != 0)
    reportSignal(shell, shell.descriptors.get(2), subshell.pid, ending);
  makeWayForStragglers(shell);
  return ending;
}

} // namespace

Ending runAwaited(Shell& shell, Body body, bool forkAtOnce) {
  if (forkAtOnce)
    mayBlock(shell);
  Subshell subshell(shell, Subshell::Role::Awaited);
  if (forkAtOnce)
    subshell.forksOnEntry = ForkCause::NeedsProcess;
  subshell.run(body);
  return finish(subshell);
}

void runSubshell(Shell& shell, Body body) { shell.setStatus(runAwaited(shell, body).status()); }

List capture(Shell& shell, Body body, const Value& separators) {
  Subshell subshell(shell, Subshell::Role::Awaited);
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
