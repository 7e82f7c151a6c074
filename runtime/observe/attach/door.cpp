// --attachable: lets visitors in, one request at a time, and takes in what they have changed.
#include "runtime/observe/attach/changes.h"
#include "runtime/observe/attach/stand_in.h"
#include "runtime/observe/call_chain.h"
#include "runtime/process/shell.h"

#include <poll.h>
#include <sys/auxv.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>

namespace rc::visit {
namespace {

constinit std::atomic<int> knocks;
constinit Core* volatile listener;

void noteKnock(int) {
  ++knocks;
  listener->attention = 1;
}

Reply refusal(std::string reason) { return {Reply::Kind::Failed, {std::move(reason)}}; }

/// A stand-in, as the program sees it. Unless it has finished, all that it started ends with it.
struct Child {
  ~Child() {
    if (!hasFinished) {
      kill(pid, SIGKILL);
      kill(-pid, SIGKILL);
    }
    host.retry(&rc_host::waitpid, pid, nullptr, 0);
  }

  const System& host;
  const int pid;
  bool hasFinished = false;
};

class Door final : public Observer {
public:
  explicit Door(Shell& shell) : shell_(shell) { open(); }

  void reach(Landmark) override { pause(/*isBetweenCommands=*/true); }

  void pause(bool isBetweenCommands) override {
    if ((knocks == 0 && pending_.empty()) || !link_ || isBusy_)
      return;
    const bool isAtRest = isBetweenCommands && !shell_.subshell;
    // Only a visitor who has had to knock again is let in with a command half done.
    if (knocks > (isAtRest ? 0 : 1))
      answer();
    if (isAtRest)
      takeIn(shell_, std::exchange(pending_, {}));
    shell_.updateAttention();
    if (knocks != 0 || !pending_.empty())
      shell_.attention = 1;
  }

  void act(std::string_view name) override {
    if (name == "exec" && !shell_.subshell)
      link_ = {};
  }
  void enterCall(Callee callee) override {
    calls_.enter(callee);
    // `exec` has led to more of this program.
    if (callee.kind == Callee::Kind::ChildRc && !link_ && getpid() == pid_)
      open();
  }
  void fork(ForkCause, bool isChild, bool) override {
    if (isChild)
      link_ = {};
  }

private:
  void open() {
    // Its user must not get the rights of its owner.
    if (getauxval(AT_SECURE))
      return complain(shell_, "rc: can't be attachable: the program has rights of its own\n");
    if (const int failure = link_.listen(shell_.descriptors))
      return complain(shell_, "rc: can't be attachable: " + errorText(failure) + '\n');
    listener = &shell_;
    // No SA_RESTART: a wait must come back to see what has arrived.
    struct sigaction action{};
    action.sa_handler = noteKnock;
    shell_.host.retry(&rc_host::sigaction, knock, &action, nullptr);
    shell_.host.retry(&rc_host::sigprocmask, SIG_UNBLOCK, std::uint64_t{1} << (knock - 1), nullptr);
  }

  /// Serves one visitor at most, so that the program gets on. The others knock again.
  void answer() {
    isBusy_ = true;
    for (int turnedAway = 0; turnedAway < mostTurnedAway; ++turnedAway) {
      const Link visitor = link_.accept(shell_.descriptors);
      if (!visitor)
        break;
      if (visitor.trustedPeer() && !visitor.hasHungUp()) {
        visitor.send(encode(serve(visitor)));
        break;
      }
    }
    knocks = 0;
    isBusy_ = false;
  }

  Reply serve(const Link& visitor) {
    visitor.send(encode(Reply{Reply::Kind::Admitted}));
    // It may have been another who knocked.
    pollfd arrival{visitor.fd(), POLLIN, 0};
    shell_.host.retry(&rc_host::poll, &arrival, 1, millisecondsForRequest);
    std::string bytes;
    Streams<OwnedFd> streams;
    if (const int failure = visitor.receive(shell_.descriptors, bytes, streams))
      return refusal("it got no request: " + errorText(failure));
    std::optional<Request> request = decodeRequest(bytes);
    if (!request)
      return refusal("it does not understand this release of rcsh");

    Pipe pipe;
    int pid = streams.back() ? shell_.descriptors.makePipe(pipe) : -EMFILE;
    if (pid == 0)
      pid = shell_.signals.fork();
    if (pid < 0)
      return refusal("it can't start the command: " + errorText(pid));
    if (pid == 0)
      standIn(shell_, {std::move(*request), std::move(streams), std::move(pending_), calls_.where(),
                       std::move(pipe.writer)});
    streams = {};
    pipe.writer = {};

    Child child{shell_.host, pid};
    std::optional<Report> report = decodeReport(collect(pipe.reader, visitor));
    if (!report)
      return refusal("the command was killed, and has changed nothing");
    child.hasFinished = true;
    std::ranges::move(report->changes, std::back_inserter(pending_));
    return std::move(report->reply);
  }

  /// All that comes through the pipe, or nothing if the visitor leaves first.
  std::string collect(const OwnedFd& pipe, const Link& visitor) {
    for (std::string bytes;;) {
      shell_.signals.actOnFatal();
      pollfd sources[] = {{pipe.get(), POLLIN, 0}, {visitor.fd(), 0, 0}};
      const int ready = shell_.host.await(&rc_host::poll, sources, 2, -1);
      if (ready == -EINTR)
        continue;
      if (ready < 0 || sources[1].revents != 0)
        return "";
      char buffer[4096];
      const long size = shell_.host.retry(&rc_host::read, pipe.get(), buffer, sizeof buffer);
      if (size <= 0)
        return bytes;
      bytes.append(buffer, size);
    }
  }

  static constexpr int mostTurnedAway = 128;
  static constexpr int millisecondsForRequest = 1000;

  Shell& shell_;
  const int pid_ = getpid();
  /// Only the program's first process has it open.
  Link link_;
  CallChain calls_{shell_};
  Changes pending_;
  /// It stays so if a signal ends the program meanwhile.
  bool isBusy_ = false;
};

} // namespace
} // namespace rc::visit

void rc::abi::rc_admit_visitors(Context sh) {
  Shell& shell = shellOf(sh);
  // A visitor sees through subshells to the program's own variables.
  shell.lendsToChildRc = false;
  shell.observers.push_back(std::make_unique<visit::Door>(shell));
}
