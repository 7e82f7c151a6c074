#include "runtime/eval/tool_output.h"

#include "runtime/process/shell.h"

namespace rc {

using Closing = tools::Failures::Closing;

void StandardOutput::writeBlock(std::string_view bytes) {
  // Copying a big piece would cost more than a write of its own.
  if (bytes.size() < blockSize / 2) {
    pending_ += bytes;
    return flush();
  }
  flush();
  send(bytes);
}

void StandardOutput::flush() {
  send(pending_);
  pending_.clear();
}

void StandardOutput::send(std::string_view bytes) {
  if (bytes.empty())
    return;
  size_ += bytes.size();
  if (failure_ == 0) {
    Channel* channel = shell_.descriptors.get(1).get();
    failure_ = channel ? writeAll(shell_, *channel, bytes, &written_) : -EBADF;
  } else {
    // A tool that goes on must still heed signals.
    shell_.signals.actOnUnhandled();
    spendTimeSlice(shell_, 1);
  }
  if (failure_ != 0 && (!(failures_.goesOn || wasHeld()) || signalFor(shell_, failure_) != 0))
    throw WriteFailure{failure_};
}

int signalFor(const Shell& shell, int failure) {
  const int signal = failure == -EPIPE ? SIGPIPE : failure == -EFBIG ? SIGXFSZ : 0;
  return signal != 0 && shell.signals.wouldKill(signal) ? signal : 0;
}

int StandardOutput::close() {
  if (failures_.closing == Closing::Never)
    return 0;
  Channel* channel = shell_.descriptors.get(1).get();
  if (!channel)
    return failures_.closing == Closing::Required ? -EBADF : 0;
  if (channel->kind != Channel::Kind::Real || channel->writesAtOnce ||
      !isRegularFile(shell_, *channel))
    return 0;
  const int failure = shell_.host.call(&rc_host::flush, channel->fd);
  // Only a file that tool after tool writes to repays the question.
  constexpr unsigned worthAsking = 4;
  if (failure == 0 && ++channel->flushes == worthAsking)
    channel->writesAtOnce = shell_.host.retry(&rc_host::writes_at_once, channel->fd) > 0;
  return failure;
}

} // namespace rc
