#include "frontend/source.h"

namespace rc {

Source Source::file(std::string_view bytes) {
  Source source;
  source.append(bytes);
  return source;
}

Source Source::verbatim(std::string text) {
  Source source;
  source.text_ = std::move(text);
  return source;
}

Source Source::stream(Feed feed) {
  Source source;
  source.feed_ = std::move(feed);
  return source;
}

bool Source::readMore(bool continuing) {
  if (!feed_ || ended_)
    return false;
  std::string lines = feed_(continuing);
  ended_ = lines.empty();
  append(lines);
  return !ended_;
}

void Source::append(std::string_view lines) {
  if (!started_) {
    started_ = true;
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    byteOrderMark_ = lines.starts_with(mark);
    if (byteOrderMark_)
      lines.remove_prefix(mark.size());
    // Only the first line decides, because scripts with LF line ends use a bare CR as data.
    crLf_ = lines.substr(0, lines.find('\n') + 1).ends_with("\r\n");
  }
  for (std::size_t cr = 0; crLf_ && (cr = lines.find("\r\n")) != std::string_view::npos;) {
    text_.append(lines.substr(0, cr));
    lines.remove_prefix(cr + 1);
  }
  text_.append(lines);
}

} // namespace rc
