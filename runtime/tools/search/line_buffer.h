// Reads an input many lines at a time, so that they can be searched all at once.
#pragma once

#include "runtime/tools/support/reader.h"

#include <algorithm>

namespace rc::tools {

/// Input that can be peeked at is not consumed before `finish`, so the tool may decline until then.
class LineBuffer {
public:
  static constexpr std::size_t usualRead = 96 * 1024;

  /// If `splitsAtNul`, each NUL becomes a newline as it is read.
  explicit LineBuffer(Input& input, std::size_t readSize = usualRead, bool splitsAtNul = false);

  /// All the whole lines at hand, after reading for one if need be. The last line of the input may
  /// have no newline. Empty at the end. Views stay valid until more is read.
  std::string_view lines() {
    while (whole_ == 0 && fill()) {
    }
    return unread_.substr(0, whole_);
  }
  void drop(std::size_t count) {
    unread_.remove_prefix(count);
    whole_ -= std::min(whole_, count);
    offset_ += count;
  }
  /// Reads once more. False at the end.
  bool fill();

  /// What has been read and not dropped, and where in the input that starts.
  std::string_view unread() const { return unread_; }
  std::size_t offset() const { return offset_; }
  bool sawNul() const { return sawNul_; }
  /// A negated `errno` value, or 0.
  long error() const { return error_; }

  /// Consumes what was dropped and `lookahead` bytes more, rounded up to a multiple of `unit`: what
  /// a program with a buffer of that size would have taken.
  void finish(std::size_t unit = 1, std::size_t lookahead = 0);
  /// Drops all the rest of the input.
  void drain();

private:
  void makeRoom(std::size_t room);
  void accept(std::size_t count);

  Input& input_;
  std::size_t readSize_;
  bool splitsAtNul_;
  std::optional<std::size_t> peeked_;
  std::unique_ptr<char[]> buffer_;
  std::size_t capacity_ = 0;
  std::string_view unread_ = "";
  /// How much of `unread_` is whole lines.
  std::size_t whole_ = 0;
  std::size_t offset_ = 0;
  bool ended_ = false;
  bool sawNul_ = false;
  long error_ = 0;
};

/// Whether some line has more than `limit` bytes before its newline.
bool hasLineOver(std::string_view text, std::size_t limit);

} // namespace rc::tools
