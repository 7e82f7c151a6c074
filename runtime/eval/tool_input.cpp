#include "runtime/eval/tool_input.h"

#include "runtime/process/shell.h"

#include <unistd.h>

#include <utility>

namespace rc {
namespace {

/// Bigger files are streamed, to keep the shell small.
constexpr std::size_t largestCopy = 256 * 1024;
constexpr std::size_t blockSize = 64 * 1024;

} // namespace

int describeChannel(Shell& shell, const Channel& channel, struct stat& status) {
  if (channel.kind == Channel::Kind::Real)
    return shell.host.retry(&rc_host::fstat, channel.fd, &status);
  if (channel.file) {
    status = channel.file->status;
    return 0;
  }
  status = {};
  status.st_ino = reinterpret_cast<ino_t>(&channel);
  status.st_mode = S_IFIFO | 0600;
  if (channel.kind == Channel::Kind::Null) {
    status.st_mode = S_IFCHR | 0666;
    status.st_rdev = tools::nullDevice;
  }
  return 0;
}

std::optional<std::string_view> ToolInput::peek() {
  if (gathered_)
    return gathered_->isWhole ? std::optional(std::string_view(gathered_->bytes).substr(skipped_))
                              : std::nullopt;
  switch (channel_->kind) {
  case Channel::Kind::Null:
    return "";
  case Channel::Kind::Filled:
    // A fork may empty the channel while the tool still looks at its bytes.
    if (!copy_)
      copy_ = channel_->bytes.substr(channel_->taken);
    break;
  case Channel::Kind::Sink:
    return std::nullopt;
  case Channel::Kind::Real:
    if (!copy_)
      return peekFile(largestCopy);
  }
  return std::string_view(*copy_).substr(skipped_);
}

std::optional<std::string_view> ToolInput::gather(std::size_t limit) {
  if (const auto text = peek(); text || gathered_ || channel_->kind != Channel::Kind::Real)
    return text;
  if (struct stat status{}; describe(status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0)
    return peekFile(limit);
  writer_.flush();
  auto& [bytes, isWhole] = gathered_.emplace();
  const auto block = std::make_unique_for_overwrite<char[]>(blockSize);
  long size = 0;
  while (bytes.size() <= limit &&
         (size = readSome(shell_, *channel_, {block.get(), blockSize})) > 0)
    bytes.append(block.get(), size);
  isWhole = size == 0;
  return peek();
}

std::optional<std::string_view> ToolInput::peekFile(std::size_t limit) {
  const System& host = shell_.host;
  const int fd = channel_->fd;
  struct stat status{};
  // Files in /proc claim to be empty, and some of them block.
  if (describe(status) < 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
    return std::nullopt;
  channel_->isRegular = true;
  const off_t start =
      isPrivate_ ? static_cast<off_t>(consumed_) : host.retry(&rc_host::lseek, fd, 0, SEEK_CUR);
  if (start < 0 || start > status.st_size || std::cmp_greater(status.st_size - start, limit))
    return std::nullopt;

  // Asking for one byte more shows whether the file has grown.
  const std::size_t expected = status.st_size - start;
  std::string bytes(expected + 1, '\0');
  std::size_t size = 0;
  long got = 0;
  do {
    got = host.retry(&rc_host::read, fd, bytes.data() + size, bytes.size() - size);
    size += std::max(got, 0L);
  } while (got > 0 && size < expected);
  const bool isWhole = got >= 0 && size <= expected;
  if (!isPrivate_ || !isWhole)
    moveTo(start, SEEK_SET);
  if (!isWhole)
    return std::nullopt;
  bytes.resize(size);
  return copy_ = std::move(bytes);
}

void ToolInput::moveTo(off_t offset, int whence) {
  if (long failure = shell_.host.retry(&rc_host::lseek, channel_->fd, offset, whence); failure < 0)
    failSystem(shell_, "can't seek", failure);
}

int ToolInput::describe(struct stat& status) {
  if (status_) {
    status = *status_;
    return 0;
  }
  const int failure = describeChannel(shell_, *channel_, status);
  if (failure == 0 && isPrivate_)
    status_ = status;
  return failure;
}

void ToolInput::skip(std::size_t count) {
  consumed_ += count;
  skipped_ += count;
  if (count == 0 || isPrivate_ || gathered_)
    return;
  if (channel_->kind == Channel::Kind::Filled) {
    channel_->taken += count;
    return;
  }
  long result = shell_.host.retry(&rc_host::lseek, channel_->fd, count, SEEK_CUR);
  // A fork has turned the bytes that were peeked at into a pipe.
  for (char buffer[4096]; result == -ESPIPE && count > 0;) {
    long size = readSome(shell_, *channel_, {buffer, std::min(count, sizeof buffer)});
    count -= std::max(size, 0L);
    result = size > 0 && count > 0 ? result : size;
  }
  if (result < 0)
    failSystem(shell_, "can't seek", result);
}

long ToolInput::read(std::span<char> buffer) {
  if (gathered_ && (gathered_->isWhole || skipped_ < gathered_->bytes.size())) {
    const std::size_t size = gathered_->bytes.copy(buffer.data(), buffer.size(), skipped_);
    skip(size);
    return static_cast<long>(size);
  }
  gathered_.reset();
  if (channel_->kind == Channel::Kind::Real && !isRegularFile(shell_, *channel_))
    writer_.flush();
  if (copy_ && isPrivate_)
    moveTo(static_cast<off_t>(consumed_), SEEK_SET);
  copy_.reset();
  skipped_ = 0;
  const long size = readSome(shell_, *channel_, buffer);
  consumed_ += std::max(size, 0L);
  writer_.readFailed |= size < 0;
  return size;
}

std::int64_t ToolInput::seek(std::int64_t offset, int whence) {
  if (gathered_ || !isRegularFile(shell_, *channel_))
    return -ESPIPE;
  const System& host = shell_.host;
  const off_t from = isPrivate_ ? static_cast<off_t>(consumed_)
                                : host.retry(&rc_host::lseek, channel_->fd, 0, SEEK_CUR);
  if (from < 0 || (whence == SEEK_CUR && offset == 0))
    return from;
  const off_t to = host.retry(&rc_host::lseek, channel_->fd,
                              whence == SEEK_CUR ? from + offset : offset, SEEK_SET);
  if (to >= 0) {
    consumed_ += to - from;
    copy_.reset();
    skipped_ = 0;
  }
  return to;
}

void ToolInput::giveBack(std::size_t count) {
  if (channel_->kind == Channel::Kind::Filled)
    channel_->taken -= count;
  else
    moveTo(-static_cast<off_t>(count), SEEK_CUR);
  consumed_ -= count;
}

void ToolInput::rewind() {
  if (gathered_)
    consumed_ = skipped_ = 0;
  // What a fork makes of bytes in memory lacks those that had been taken.
  else if (wasInMemory_ ? channel_->kind == Channel::Kind::Filled
                        : isRegularFile(shell_, *channel_))
    giveBack(consumed_);
}

} // namespace rc
