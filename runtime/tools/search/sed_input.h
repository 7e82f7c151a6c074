// The lines that sed reads, across all its files.
#pragma once

#include "runtime/tools/search/line_buffer.h"
#include "runtime/tools/support/sources.h"

namespace rc::tools::sed {

struct Line {
  /// Valid for as long as `Lines::isDrained` is false.
  std::string_view text;
  /// Whether a newline follows it in memory.
  bool hasNewline;
};

class Lines {
public:
  /// If the script `quits`, no more of standard input is read than the real program would.
  Lines(Invocation& call, Sources& sources, bool quits);

  std::optional<Line> next() { return plain_.empty() ? nextSlowly() : takePlain(); }
  bool atLast();
  std::int64_t number() const { return number_; }

  /// Whether `next` or `atLast` may have to read, which spoils the lines given out.
  bool isDrained() const { return plain_.empty(); }
  /// Lines at hand that could be copied just as they are. Each has its newline.
  std::string_view plain() const { return plain_; }
  /// Passes over the first `size` bytes of those, which are `count` lines.
  void skip(std::size_t size, std::int64_t count);
  /// How many bytes have been passed, in all the files.
  std::size_t offset() const { return passed_; }

  /// Whether a file failed in a way that is for the real program to report.
  bool mustDecline() const { return mustDecline_; }
  /// Consumes as much as the real program would have. Gives the code that a bad file earned, or 0.
  int finish();

private:
  Line takePlain() {
    const Line line{plain_.substr(0, plain_.find('\n')), true};
    skip(line.text.size() + 1, 1);
    return line;
  }
  std::optional<Line> nextSlowly();
  std::optional<Line> takeAsPlan9();
  bool awaitCharacter(std::size_t at);
  bool advance(bool lookingAhead);
  void noteFailure(long readError);

  Invocation& call_;
  Sources& sources_;
  bool quits_;
  std::optional<LineBuffer> buffer_;
  Input* input_ = nullptr;
  std::size_t nextSource_ = 0;
  std::string_view plain_;
  /// The offset in this file up to which lines are taken one by one, as some are not plain.
  std::size_t waryUntil_ = 0;
  std::string mended_;
  std::int64_t number_ = 0;
  std::size_t passed_ = 0;
  int failure_ = 0;
  bool lookedAhead_ = false;
  bool mustDecline_ = false;
};

inline void Lines::skip(std::size_t size, std::int64_t count) {
  plain_.remove_prefix(size);
  buffer_->drop(size);
  passed_ += size;
  number_ += count;
  lookedAhead_ = false;
}

} // namespace rc::tools::sed
