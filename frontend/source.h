// Script text as the scanner sees it: without a byte order mark, and with LF line ends.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace rc {

/// Half-open byte offsets into `Source::text()`.
struct Range {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

class Source {
public:
  /// Gives one or more whole lines of a stream, or nothing at its end. `continuing` says that they
  /// are needed to finish a command.
  using Feed = std::function<std::string(bool continuing)>;

  /// Offsets are 32 bits wide.
  static constexpr std::size_t maxSize = UINT32_MAX - 1;

  /// A whole file, as people save it.
  static Source file(std::string_view bytes);
  /// Text that a program made, such as the argument of `eval`. It is taken as it stands.
  static Source verbatim(std::string text);
  /// A pipe or a terminal, which is read no further than the current command needs.
  static Source stream(Feed feed);

  std::string_view text() const { return text_; }
  std::string_view text(Range range) const {
    return text().substr(range.begin, range.end - range.begin);
  }
  bool isStream() const { return static_cast<bool>(feed_); }
  bool hadByteOrderMark() const { return byteOrderMark_; }
  bool hadCrLf() const { return crLf_; }

  /// Extends the text of a stream. Returns false at its end.
  bool readMore(bool continuing);
  /// Drops the start of the text, so that an endless stream needs bounded memory.
  void forget(std::size_t count) { text_.erase(0, count); }

private:
  Source() = default;
  void append(std::string_view lines);

  std::string text_;
  Feed feed_;
  bool started_ = false;
  bool ended_ = false;
  bool byteOrderMark_ = false;
  bool crLf_ = false;
};

} // namespace rc
