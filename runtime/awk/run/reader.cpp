#include "runtime/awk/run/reader.h"

#include "runtime/awk/run/machine.h"

#include <utility>

namespace rc::awk {

std::optional<std::string_view> Reader::next() {
  if (std::exchange(isAfterParagraph_, false))
    skipNewlines();
  const Text separator(machine_, machine_[RS]);
  if (separator->empty())
    return nextParagraph();
  if (separator->size() == 1 || machine_.dialect.isPlan9())
    return nextEndedBy(separator->front());
  return nextEndedByPattern();
}

bool Reader::fill() {
  if (hasEnded_)
    return false;
  buffer_.dropFront(std::exchange(taken_, 0));
  const std::span room(buffer_.room(readSize_), readSize_);
  machine_.files.beforeReading();
  const long count = stream_ ? stream_->read(room) : machine_.world.readInput(room);
  if (count <= 0) {
    error_ = count;
    hasEnded_ = true;
    // Half a record must not pass for a whole one. Plan 9 takes an error for the end.
    if (count < 0 && !machine_.dialect.isPlan9())
      taken_ = buffer_.size();
    return false;
  }
  buffer_.grow(count);
  hasStarted_ = true;
  machine_.noteText({room.data(), static_cast<std::size_t>(count)});
  // A program that stops early must leave as much of its standard input as the real awk does.
  if (room.size() == static_cast<std::size_t>(count) &&
      (stream_ || !machine_.program.habits.stopsEarly))
    readSize_ = std::max<std::size_t>(64 * 1024, buffer_.size() / 2);
  return true;
}

inline std::string_view Reader::take(std::size_t size, std::size_t separator) {
  const std::string_view record(buffer_.text().data() + taken_, size);
  taken_ += size + separator;
  return record;
}

std::optional<std::string_view> Reader::takeRest() {
  return unread().empty() ? std::nullopt : std::optional(take(unread().size(), 0));
}

inline std::optional<std::string_view> Reader::nextEndedBy(char terminator) {
  std::size_t searched = 0;
  do {
    if (const std::size_t end = unread().find(terminator, searched); end != std::string_view::npos)
      return take(end, 1);
    searched = unread().size();
  } while (fill());
  return takeRest();
}

void Reader::skipNewlines() {
  while ((!unread().empty() || fill()) && unread().front() == '\n')
    ++taken_;
}

std::optional<std::string_view> Reader::nextParagraph() {
  // mawk skips them only at the start of a file.
  if (!machine_.dialect.isMawk() || !hasStarted_)
    skipNewlines();
  std::size_t searched = 0;
  do {
    if (const std::size_t end = unread().find("\n\n", searched); end != std::string_view::npos) {
      isAfterParagraph_ = !machine_.dialect.isPlan9();
      return take(end, 2);
    }
    searched = std::max<std::size_t>(unread().size(), 1) - 1;
  } while (fill());
  return unread().ends_with('\n') ? take(unread().size() - 1, 1) : takeRest();
}

std::optional<std::string_view> Reader::nextEndedByPattern() {
  const Pattern& pattern = machine_.patternOf(machine_[RS]);
  // The awks differ on where `^` matches, but `^$` has none of them divide a text.
  const std::string& source = pattern.text;
  machine_.doubtIf(source != "^$" && (pattern.regex().traits().matchesEmpty || source[0] == '^'));
  for (;;) {
    const std::string_view text = unread();
    const regex::Regex& regex = machine_.regexFor(pattern, text);
    regex::Span match = text.empty() ? regex::Span{} : regex.search(text, machine_.world);
    while (match && match.size() == 0)
      match = match.end < text.size() ? regex.search({text, match.end + 1}, machine_.world)
                                      : regex::Span{};
    // A match at the end of what has been read might go on.
    if ((match && match.end < text.size()) || !fill())
      return match ? take(match.begin, match.size()) : takeRest();
  }
}

} // namespace rc::awk
