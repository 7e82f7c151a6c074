#include "driver/rcsh/attach_visitor.h"

#include "driver/rcsh/scratch_file.h"
#include "runtime/process/shell.h"
#include "runtime/value/words.h"

#include <poll.h>
#include <unistd.h>

namespace rc {

using namespace visit;

namespace {

// In milliseconds.
constexpr int betweenKnocks = 20;
/// A program that has only just been started has yet to listen.
constexpr int timeToListen = 1000;
constexpr int timeInSilence = 5000;
constexpr int forever = -1;

} // namespace

void Visitor::say(const std::string& text) const {
  complain(shell_, "rcsh: process " + std::to_string(pid_) + ": " + text + '\n');
}

void Visitor::giveUp(const std::string& reason) const {
  say(reason);
  endProcess(shell_, {1});
}

Link Visitor::connect() {
  for (int waited = 0;; waited += betweenKnocks) {
    if (kill(pid_, 0) < 0)
      giveUp(errno == EPERM ? "it belongs to another user"
             : hasEntered_  ? "it has ended"
                            : "there is no such process");
    Link link;
    const int failure = link.connect(shell_.descriptors, pid_);
    if (link) {
      const std::optional<int> peer = link.trustedPeer();
      if (peer != pid_)
        giveUp(peer ? "another process has taken its socket" : "it belongs to another user");
      return link;
    }
    if (failure == -EAGAIN)
      kill(pid_, knock);
    else if (failure != -ECONNREFUSED)
      giveUp("can't connect: " + errorText(failure));
    else if (hasEntered_)
      giveUp("it has ended");
    else if (waited >= timeToListen)
      giveUp("it is not attachable; give the $pid of a program compiled with rcc --attachable");
    poll(nullptr, 0, betweenKnocks);
    shell_.signals.actOnUnhandled();
  }
}

std::optional<Reply> Visitor::awaitReply(const Link& link, int milliseconds) {
  shell_.signals.actOnUnhandled();
  pollfd arrival{link.fd(), POLLIN, 0};
  if (shell_.host.await(&rc_host::poll, &arrival, 1, milliseconds) <= 0)
    return std::nullopt;
  std::string bytes;
  Streams<OwnedFd> none;
  if (link.receive(shell_.descriptors, bytes, none) || bytes.empty())
    giveUp("it has ended");
  std::optional<Reply> reply = decodeReply(bytes);
  if (!reply)
    giveUp("it does not understand this release of rcsh");
  return reply;
}

/// An interrupt leaves by an exception, and the program sees the link close.
Reply Visitor::ask(const Request& request, const Streams<int>& streams) {
  const Link link = connect();
  if (const int failure = link.send(encode(request), &streams))
    return {Reply::Kind::Failed, {"can't send the command: " + errorText(failure)}};
  std::optional<Reply> reply;
  for (int waited = 0; !reply; waited += betweenKnocks) {
    if (waited == timeInSilence)
      say("waiting for it to answer; it may be stopped, or have another visitor");
    kill(pid_, knock);
    reply = awaitReply(link, betweenKnocks);
  }
  hasEntered_ = true;
  while (!reply || reply->kind == Reply::Kind::Admitted)
    reply = awaitReply(link, forever);
  return *reply;
}

int Visitor::stream(int number) {
  if (const ChannelPtr channel = shell_.descriptors.get(number))
    return channel->fd;
  if (null_.fd < 0)
    shell_.descriptors.realise(null_);
  return null_.fd;
}

bool Visitor::run(std::string_view commands) {
  const Memory memory{joinText(shell_.status->value), shell_.ifNot, folder_};
  const Reply reply =
      ask({Request::Kind::Run, memory, std::string(commands)}, {stream(0), stream(1), stream(2)});
  if (reply.kind == Reply::Kind::Failed) {
    say(reply.memory.status);
    shell_.setStatus("error");
    return true;
  }
  shell_.setStatus(reply.memory.status);
  shell_.ifNot = reply.memory.ifNot;
  folder_ = reply.memory.folder;
  return reply.kind != Reply::Kind::Left;
}

std::string Visitor::folder() const {
  return folder_.empty() ? "/proc/" + std::to_string(pid_) + "/cwd" : folder_;
}

Changes Visitor::describe() {
  OwnedFd file;
  if (shell_.descriptors.makeFile("", file))
    return {};
  ask({Request::Kind::Describe}, {file.get(), file.get(), file.get()});
  Channel written(std::move(file));
  std::optional<Report> report = decodeReport(writtenTo(shell_, written));
  return report ? std::move(report->changes) : Changes();
}

} // namespace rc
