// Standard output as an in-process tool writes it: in blocks, and failing as the real program's.
#pragma once

#include "runtime/eval/tool_input.h"
#include "runtime/tools/support/failures.h"

namespace rc {

/// Ends a tool that cannot write its output.
struct WriteFailure {
  int failure;
};

/// The signal that a program would die of on this failure of a write, or 0.
int signalFor(const Shell& shell, int failure);

class StandardOutput final : public ToolInput::Writer {
public:
  StandardOutput(Shell& shell, const tools::Failures& failures)
      : shell_(shell), failures_(failures) {}

  void write(std::string_view bytes) {
    if (pending_.size() + bytes.size() < blockSize)
      pending_ += bytes;
    else
      writeBlock(bytes);
  }

  /// Throws `WriteFailure`, unless the program would go on.
  void flush() override;
  /// Gives the error that the program would get from closing it, or 0. The descriptor stays open.
  int close();

  bool wasWritten() const { return written_; }
  /// The failed write that the tool has gone on from, or 0.
  int failure() const { return failure_; }
  /// Whether the real program would have held all the output until it ended.
  bool wasHeld() const { return failures_.buffer > 0 && size_ <= failures_.buffer; }

private:
  static constexpr std::size_t blockSize = 32 * 1024;

  void writeBlock(std::string_view bytes);
  void send(std::string_view bytes);

  Shell& shell_;
  const tools::Failures& failures_;
  std::string pending_;
  std::size_t size_ = 0;
  bool written_ = false;
  int failure_ = 0;
};

} // namespace rc
