#include "runtime/process/channel_io.h"

#include "runtime/process/shell.h"

#include <fcntl.h>
#include <poll.h>

#include <algorithm>
#include <climits>

namespace rc {
namespace {

using Kind = Channel::Kind;

/// What a pipe holds. A stage that writes no more than this never has to wait for its reader.
constexpr std::size_t pipeCapacity = 64 * 1024;

/// How much of a time slice a transfer uses: one step for this many bytes.
constexpr std::size_t bytesPerStep = 256;

/// Whether only a handler is waiting for the subshells that have no process. It could even be kept
/// waiting for a moment, were another process to fill a pipe first; the next stage could not.
bool onlyHandlerWaits(const Shell& shell) {
  for (const Subshell* subshell = shell.subshell; subshell; subshell = subshell->outer)
    if (subshell->isConcurrent())
      return false;
  return true;
}

/// How many of `size` bytes a real channel is sure to take or give at once. It forks if none.
std::size_t promptShare(Shell& shell, Channel& channel, short event, std::size_t size) {
  if (!shell.timeSlice.owner || isRegularFile(shell, channel))
    return size;
  pollfd request{channel.fd, event, 0};
  if (onlyHandlerWaits(shell) && shell.host.retry(&rc_host::poll, &request, 1, 0) > 0)
    return event == POLLOUT ? std::min<std::size_t>(size, PIPE_BUF) : size;
  mayBlock(shell);
  return size;
}

void beforeTransfer(Shell& shell, Channel& channel, std::size_t size) {
  if (!shell.timeSlice.owner)
    return;
  if (channel.kind != Kind::Real && channel.isPipe && channel.bytes.size() + size > pipeCapacity)
    mayBlock(shell);
  spendTimeSlice(shell, static_cast<long>(size / bytesPerStep));
}

} // namespace

bool isRegularFile(Shell& shell, Channel& channel) {
  if (channel.kind == Kind::Real && !channel.isRegular) {
    struct stat status{};
    channel.isRegular =
        shell.host.retry(&rc_host::fstat, channel.fd, &status) == 0 && S_ISREG(status.st_mode);
  }
  return channel.isRegular.value_or(false);
}

long readSome(Shell& shell, Channel& channel, std::span<char> buffer) {
  beforeTransfer(shell, channel, 0);
  switch (channel.kind) {
  case Kind::Null:
    return 0;
  case Kind::Sink:
    return -EBADF;
  case Kind::Filled: {
    std::size_t size = channel.bytes.copy(buffer.data(), buffer.size(), channel.taken);
    channel.taken += size;
    return static_cast<long>(size);
  }
  case Kind::Real:
    break;
  }
  for (;;) {
    shell.signals.actOnUnhandled();
    const std::size_t share = promptShare(shell, channel, POLLIN, buffer.size());
    if (long size = shell.host.read(channel.fd, buffer.data(), share); size != -EINTR) {
      spendTimeSlice(shell, size / static_cast<long>(bytesPerStep));
      return size;
    }
  }
}

int readAll(Shell& shell, Channel& channel, std::string& bytes) {
  for (char buffer[16 * 1024];;) {
    long size = readSome(shell, channel, buffer);
    if (size <= 0)
      return static_cast<int>(size);
    bytes.append(buffer, size);
  }
}

int writeAll(Shell& shell, Channel& channel, std::string_view bytes, bool* progress) {
  beforeTransfer(shell, channel, bytes.size());
  if (channel.kind == Kind::Filled)
    return -EBADF;
  if (channel.kind == Kind::Sink)
    channel.bytes += bytes;
  if (channel.kind == Kind::Real)
    shell.signals.guardWrites();
  while (!bytes.empty()) {
    shell.signals.actOnUnhandled();
    long size =
        channel.kind == Kind::Real
            ? shell.host.write(channel.fd,
                               bytes.substr(0, promptShare(shell, channel, POLLOUT, bytes.size())))
            : static_cast<long>(bytes.size());
    if (size == -EINTR)
      continue;
    if (size < 0)
      return static_cast<int>(size);
    bytes.remove_prefix(size);
    if (progress)
      *progress = true;
  }
  return 0;
}

int writeTo(Shell& shell, int number, std::string_view bytes) {
  // The table keeps the channel alive.
  Channel* channel = shell.descriptors.get(number).get();
  return channel ? writeAll(shell, *channel, bytes) : -EBADF;
}

void Feeds::add(OwnedFd reader, const ChannelPtr& sink) {
  feeds_.push_back({std::move(reader), sink});
}

void Feeds::transfer(Feed& feed) {
  char buffer[pipeCapacity];
  long size = shell_.host.read(feed.reader.get(), buffer, sizeof buffer);
  ChannelPtr sink = feed.sink.lock();
  if (size > 0 && sink)
    sink->bytes.append(buffer, size);
  else if (size != -EINTR)
    feed.reader = {};
  if (size < 0 && size != -EINTR) {
    std::erase_if(feeds_, [](const Feed& each) { return !each.reader; });
    failSystem(shell_, "can't read the output of a command", size);
  }
}

bool Feeds::pump(int milliseconds) {
  shell_.signals.actOnFatal();
  std::vector<pollfd> requests;
  requests.reserve(feeds_.size());
  for (const Feed& feed : feeds_)
    requests.push_back({feed.reader.get(), POLLIN, 0});
  int ready = shell_.host.await(&rc_host::poll, requests.data(), requests.size(), milliseconds);
  if (ready < 0 && ready != -EINTR)
    failSystem(shell_, "can't read the output of a command", ready);
  for (std::size_t i = 0; ready > 0 && i < requests.size(); ++i)
    if (requests[i].revents != 0)
      transfer(feeds_[i]);
  std::erase_if(feeds_, [](const Feed& feed) { return !feed.reader; });
  return ready != 0;
}

int Feeds::readerFor(const Channel& sink) const {
  for (const Feed& feed : feeds_)
    if (feed.sink.lock().get() == &sink)
      return feed.reader.get();
  return -1;
}

void Feeds::drain(const Channel& sink) {
  while (readerFor(sink) >= 0) {
    shell_.signals.actOnUnhandled();
    pump(-1);
  }
}

Handover::~Handover() {
  for (Loan& loan : loans_)
    loan.sink->fd = -1;
}

int Handover::pipeFor(const Channel& sink, Pipe& pipe) {
  // Writers keep their order only in one pipe. Linux gives a new writing end through /proc.
  if (int reader = shell_.feeds.readerFor(sink); reader >= 0) {
    const std::string path = "/proc/self/fd/" + std::to_string(reader);
    if (int writer = shell_.host.retry(&rc_host::open, path.c_str(), O_WRONLY, 0); writer >= 0) {
      pipe.writer = OwnedFd(shell_.descriptors, writer);
      return 0;
    }
  }
  return shell_.descriptors.makePipe(pipe);
}

int Handover::prepare(std::span<const ChannelPtr> channels) {
  for (const ChannelPtr& channel : channels) {
    Pipe pipe;
    if (int failure = channel->kind == Kind::Sink ? pipeFor(*channel, pipe)
                                                  : shell_.descriptors.realise(*channel))
      return failure;
    if (pipe.writer) {
      // Once the child exists, nothing may fail.
      shell_.feeds.reserve(channels.size());
      channel->fd = pipe.writer.get();
      loans_.push_back({channel, std::move(pipe)});
    }
  }
  return 0;
}

void Handover::finishInParent(Subshell* stage) {
  for (Loan& loan : loans_) {
    loan.pipe.writer = {};
    if (stage && stage->isStage() && stage->output == loan.sink)
      stage->reader = std::move(loan.pipe.reader);
    else if (loan.pipe.reader)
      shell_.feeds.add(std::move(loan.pipe.reader), loan.sink);
  }
}

void Handover::finishInChild() {
  for (Loan& loan : std::exchange(loans_, {})) {
    loan.sink->becomeReal(std::move(loan.pipe.writer));
    shell_.descriptors.backdate(loan.sink->fd);
  }
}

} // namespace rc
