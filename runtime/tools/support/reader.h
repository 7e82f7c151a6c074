// Reading an input in place where it can be peeked at, and in bounded pieces where it cannot.
#pragma once

#include "runtime/tools/support/tool.h"

namespace rc::tools {

inline constexpr std::size_t blockSize = 64 * 1024;

/// Passes `input` to `bool use(std::string_view)` until that gives false. Gives a negated `errno`
/// value or 0.
template <class Use> long forBlocksWhile(Input& input, Use use) {
  if (const auto text = input.peek()) {
    use(*text);
    input.skip(text->size());
    return 0;
  }
  const auto buffer = std::make_unique_for_overwrite<char[]>(blockSize);
  for (;;) {
    const long count = input.read({buffer.get(), blockSize});
    if (count <= 0)
      return count;
    if (!use(std::string_view(buffer.get(), count)))
      return 0;
  }
}

/// The same for all of it.
template <class Use> long forEachBlock(Input& input, Use use) {
  return forBlocksWhile(input, [&](std::string_view block) {
    use(block);
    return true;
  });
}

std::size_t countNewlines(std::string_view text);

/// Splits an input into lines. Input that can be peeked at is not consumed before `finish`, so the
/// tool may decline until then.
class LineReader {
public:
  /// A stream is read `readSize` bytes at a time.
  explicit LineReader(Input& input, std::size_t readSize = blockSize);

  /// The next line with its newline, if it has one. Empty at the end. Valid until the next call.
  std::string_view next();
  bool atEnd() { return unread_.empty() && !fill(); }

  /// What has been read from the input but not yet given out.
  std::string_view unread() const { return unread_; }
  /// A negated `errno` value, or 0.
  long error() const { return error_; }

  /// Consumes the lines given out and `lookahead` bytes more, rounded up to a multiple of `unit`:
  /// what a program with a buffer of that size would have taken.
  void finish(std::size_t unit = 1, std::size_t lookahead = 0);

private:
  bool fill();

  Input& input_;
  std::size_t readSize_;
  std::optional<std::string_view> whole_;
  std::string buffer_;
  std::string_view unread_;
  bool ended_;
  long error_ = 0;
};

} // namespace rc::tools
