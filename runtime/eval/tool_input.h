// A channel as an in-process tool reads it.
#pragma once

#include "runtime/host/descriptors.h"
#include "runtime/tools/support/tool.h"

namespace rc {

struct Shell;

/// As fstat(2).
int describeChannel(Shell& shell, const Channel& channel, struct stat& status);

/// What a tool has taken from a stream, only to look at it.
struct Gathered {
  std::string bytes;
  bool isWhole = false;
};

class ToolInput final : public tools::Input {
public:
  /// What the tool has written must be seen before it waits for more to read.
  struct Writer {
    virtual void flush() = 0;
    /// Set by any input of the tool's, since it bears on how the tool ends.
    bool readFailed = false;

  protected:
    ~Writer() = default;
  };

  ToolInput(Shell& shell, ChannelPtr channel, Writer& writer)
      : shell_(shell), channel_(std::move(channel)), writer_(writer),
        isPrivate_(channel_.use_count() == 1 && channel_->owner),
        wasInMemory_(channel_->kind == Channel::Kind::Filled) {}

  std::optional<std::string_view> peek() override;
  std::optional<std::string_view> gather(std::size_t limit) override;
  void skip(std::size_t count) override;
  long read(std::span<char> buffer) override;
  void giveBack(std::size_t count) override;
  std::int64_t seek(std::int64_t offset, int whence) override;
  int describe(struct stat& status) override;

  bool wasConsumed() const { return consumed_ > 0; }
  /// Puts back all that was consumed, if that can be done.
  void rewind();
  /// What the real program must be given first, if the tool has declined.
  Gathered takeGathered() { return std::move(gathered_).value_or(Gathered()); }

private:
  std::optional<std::string_view> peekFile(std::size_t limit);
  void moveTo(off_t offset, int whence);

  Shell& shell_;
  ChannelPtr channel_;
  Writer& writer_;
  /// A file that was opened for the tool, so that nobody else can see where it stands.
  const bool isPrivate_;
  const bool wasInMemory_;
  /// Of a private file, as it was first seen.
  std::optional<struct stat> status_;
  /// A copy of the rest of a regular file, of which `skipped_` bytes are consumed.
  std::optional<std::string> copy_;
  /// The same of a stream.
  std::optional<Gathered> gathered_;
  std::size_t skipped_ = 0;
  std::size_t consumed_ = 0;
};

} // namespace rc
