// A channel as an in-process tool reads it.
#pragma once

#include "runtime/host/descriptors.h"
#include "runtime/tools/support/tool.h"

namespace rc {

struct Shell;

/// As fstat(2).
int describeChannel(Shell& shell, const Channel& channel, struct stat& status);

class ToolInput final : public tools::Input {
public:
  /// What the tool has written must be seen before it waits for more to read.
  struct Writer {
    virtual void flush() = 0;

  protected:
    ~Writer() = default;
  };

  ToolInput(Shell& shell, ChannelPtr channel, Writer& writer)
      : shell_(shell), channel_(std::move(channel)), writer_(writer) {}

  std::optional<std::string_view> peek() override;
  void skip(std::size_t count) override;
  long read(std::span<char> buffer) override;
  int describe(struct stat& status) override { return describeChannel(shell_, *channel_, status); }

  bool wasConsumed() const { return consumed_; }

private:
  std::optional<std::string_view> peekFile();

  Shell& shell_;
  ChannelPtr channel_;
  Writer& writer_;
  /// A copy of the rest of a regular file, of which `skipped_` bytes are consumed.
  std::optional<std::string> copy_;
  std::size_t skipped_ = 0;
  bool consumed_ = false;
};

} // namespace rc
