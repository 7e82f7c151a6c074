// Dividing a stream into records.
#pragma once

#include "runtime/awk/run/heap.h"
#include "runtime/awk/world.h"

#include <optional>

namespace rc::awk {

struct Machine;

class Reader {
public:
  /// With no stream, it reads standard input.
  explicit Reader(Machine& machine, std::unique_ptr<Stream> stream = nullptr)
      : machine_(machine), stream_(std::move(stream)) {}

  /// The next record by RS. It is padded, and valid until the next call.
  std::optional<std::string_view> next();

  /// A negated `errno` value, or 0.
  long error() const { return error_; }
  int close() { return stream_ ? stream_->close() : 0; }

private:
  std::string_view unread() const { return buffer_.text().substr(taken_); }
  std::string_view take(std::size_t size, std::size_t separator);
  std::optional<std::string_view> takeRest();
  std::optional<std::string_view> nextEndedBy(char terminator);
  std::optional<std::string_view> nextParagraph();
  std::optional<std::string_view> nextEndedByPattern();
  void skipNewlines();
  bool fill();

  Machine& machine_;
  std::unique_ptr<Stream> stream_;
  Buffer buffer_;
  std::size_t taken_ = 0;
  std::size_t readSize_ = 4096;
  bool hasStarted_ = false, hasEnded_ = false;
  /// The last record was a paragraph, and more of the newlines after it may follow.
  bool isAfterParagraph_ = false;
  long error_ = 0;
};

} // namespace rc::awk
