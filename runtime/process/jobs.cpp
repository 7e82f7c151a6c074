#include "runtime/process/jobs.h"

#include "runtime/process/plan9/plan9.h"
#include "runtime/process/shell.h"
#include "runtime/value/words.h"

#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <variant>

namespace rc {
namespace {

/// Runs `body` as a job, after `prepare`. Gives its process, or its ending if it needed none.
std::variant<int, Ending> startJob(Shell& shell, Body prepare, Body body, Jobs::Kind kind,
                                   bool forksOnEntry) {
  if (forksOnEntry)
    needProcess(shell);
  if (!shell.subshell)
    shell.jobs.reapSome();
  Subshell job(shell, Subshell::Role::Job);
  job.forkOrder = ForkOrder::AfterOuter;
  if (forksOnEntry)
    job.forksOnEntry = ForkCause::Job;
  job.run([&] {
    prepare();
    body();
  });
  if (job.pid == 0)
    return job.ending;
  shell.jobs.add(job.pid, kind, needProcess(shell));
  return job.pid;
}

/// Gives `file` a number that scripts are unlikely to redirect while its name is in use.
List publish(Shell& shell, OwnedFd file) {
  constexpr int aloof = 20;
  uint64_t limits[2] = {};
  shell.host.retry(&rc_host::getrlimit, RLIMIT_NOFILE, limits);
  int number = limits[0] >= 2 * aloof ? aloof : file.get();
  while (shell.descriptors.get(number))
    ++number;
  shell.descriptors.set(number, std::make_shared<Channel>(std::move(file)));
  return List("/dev/fd/" + std::to_string(number));
}

} // namespace

Ending awaitChild(Shell& shell, int pid) {
  // A feed may outlive the child, in the hands of something that it left running.
  constexpr int longestNap = 64;
  for (int nap = 1;; nap = std::min(2 * nap, longestNap)) {
    shell.signals.actOnFatal();
    if (!shell.feeds.empty())
      shell.feeds.pump(nap);
    int status = 0;
    int result =
        shell.host.await(&rc_host::waitpid, pid, &status, shell.feeds.empty() ? 0 : WNOHANG);
    if (result == 0 || result == -EINTR)
      continue;
    if (result < 0)
      failSystem(shell, "can't wait for a command", result);
    // What it wrote must come before what follows. An unprivileged pipe holds 16 reads at most.
    for (int reads = 0; reads < 16 && !shell.feeds.empty() && shell.feeds.pump(0); ++reads) {
    }
    if (shell.plan9)
      shell.plan9->afterProgram();
    return Ending::fromWaitStatus(status);
  }
}

void reportSignal(Shell& shell, const ChannelPtr& errors, int pid, Ending ending) {
  // At a prompt, the terminal has already shown Ctrl-C.
  if (!errors || (shell.lineage.recovery && ending.signal == SIGINT))
    return;
  std::string text = std::to_string(pid != 0 ? pid : shell.host.call(&rc_host::getpid));
  writeAll(shell, *errors, text.append(": ").append(firstOf(ending.status())).append("\n"));
}

void Jobs::record(int pid, Kind kind) {
  ended_.erase(pid);
  running_[pid] = kind;
}

long Jobs::addEnded(Ending ending) {
  // A script that has not mentioned `apid` may start jobs for ever, and wait for none.
  constexpr std::size_t mostKept = 4096;
  if (endedAtOnce_.size() == mostKept)
    endedAtOnce_.erase(endedAtOnce_.begin());
  endedAtOnce_[nextId_] = ending;
  return nextId_++;
}

void Jobs::abandon(int pid) noexcept {
  try {
    record(pid, Kind::Orphan);
  } catch (const std::bad_alloc&) {
    // It stays a zombie until the shell ends.
    return;
  }
}

bool Jobs::reap(Job job, int options) {
  const auto [pid, kind] = *job;
  int status = 0;
  int result = shell_.host.await(&rc_host::waitpid, pid, &status, options);
  if (result == 0 || result == -EINTR)
    return false;
  running_.erase(job);
  if (shell_.plan9)
    shell_.plan9->catchUp();
  if (result < 0 && kind != Kind::Orphan)
    warn(shell_, "can't wait for " + std::to_string(pid) + ": " + errorText(result));
  if (kind == Kind::Background)
    ended_[pid] = result > 0 ? Ending::fromWaitStatus(status) : Ending{1};
  return true;
}

void Jobs::reapSome() {
  constexpr std::size_t batch = 8;
  for (std::size_t left = std::min(batch, running_.size()); left > 0; --left) {
    auto job = running_.upper_bound(lastTried_);
    job = job == running_.end() ? running_.begin() : job;
    lastTried_ = job->first;
    reap(job, WNOHANG);
  }
}

bool Jobs::reapUnlessSignalled(Job job) {
  while (!shell_.signals.anyPending()) {
    if (reap(job, 0))
      return true;
    shell_.notify(&Observer::pause, /*isBetweenCommands=*/false);
  }
  return false;
}

void Jobs::waitForAll() {
  forgetOwn();
  // The processes are those of the shell that it borrows from.
  if (shell_.subshell)
    return;
  for (auto next = running_.begin(); next != running_.end();)
    if (auto job = next++; job->second != Kind::Orphan && !reapUnlessSignalled(job))
      return;
  ended_.clear();
}

std::optional<Ending> Jobs::waitFor(long id) {
  if (id >= firstOwn_) {
    auto ended = endedAtOnce_.extract(id);
    return ended ? std::optional(ended.mapped()) : std::nullopt;
  }
  if (shell_.subshell || !std::in_range<int>(id))
    return std::nullopt;
  const auto pid = static_cast<int>(id);
  if (auto job = running_.find(pid); job != running_.end())
    reapUnlessSignalled(job);
  auto ended = ended_.extract(pid);
  return ended ? std::optional(ended.mapped()) : std::nullopt;
}

void runBackground(Shell& shell, Body body) {
  shell.notify(&Observer::act, "&");
  const bool interactive = shell.lineage.recovery && !shell.subshell;
  auto detach = [&] {
    // The keyboard stays with the foreground: its input, and at a prompt its Ctrl-C too.
    ChannelPtr input = shell.descriptors.get(0);
    if (input && input->kind == Channel::Kind::Real &&
        shell.host.call(&rc_host::isatty, input->fd) > 0)
      shell.descriptors.set(0, std::make_shared<Channel>(Channel::Kind::Null));
    if (interactive)
      shell.host.retry(&rc_host::start_process_group);
  };
  const Symbol* apid = shell.symbols.find("apid");
  const bool needsId = apid && apid->isPinned;
  const std::variant job = startJob(shell, detach, body, Jobs::Kind::Background,
                                    needsId || interactive || !shell.elidesForks);
  const auto* ending = std::get_if<Ending>(&job);
  const long id = ending ? shell.jobs.addEnded(*ending) : std::get<int>(job);
  shell.variables.assign(shell.passingName("apid"), numberWord(id));
}

void lookForJobIds(Shell& shell, std::string_view code) {
  if (code.find("apid") != std::string_view::npos)
    shell.symbols["apid"];
}

List substituteProcess(Shell& shell, Body body, bool readable, bool writable) {
  shell.notify(&Observer::act, readable ? "<{}" : ">{}");
  // Before the pipes are made, which a fork would leave with both processes.
  needProcess(shell);
  Pipe from;
  Pipe to;
  int failure = readable ? shell.descriptors.makePipe(from) : 0;
  if (!failure && writable)
    failure = shell.descriptors.makePipe(to);
  if (failure)
    failSystem(shell, "can't make a pipe", failure);

  auto connect = [&] {
    from.reader = {};
    to.writer = {};
    if (readable)
      shell.descriptors.set(1, std::make_shared<Channel>(std::move(from.writer)));
    if (writable)
      shell.descriptors.set(0, std::make_shared<Channel>(std::move(to.reader)));
  };
  startJob(shell, connect, body, Jobs::Kind::Substitution, /*forksOnEntry=*/true);

  ListBuilder names;
  if (readable)
    names.add(publish(shell, std::move(from.reader)));
  if (writable)
    names.add(publish(shell, std::move(to.writer)));
  return names.finish();
}

} // namespace rc
