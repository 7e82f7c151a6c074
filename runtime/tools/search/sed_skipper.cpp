#include "runtime/tools/search/sed_skipper.h"

#include <algorithm>

namespace rc::tools::sed {
namespace {

constexpr unsigned longestRest = 256;

std::size_t sizeOfLines(std::string_view text, std::int64_t count) {
  if (count >= std::ssize(text))
    return text.size();
  std::size_t size = 0;
  for (; count > 0 && size < text.size(); --count)
    size = text.find('\n', size) + 1;
  return size;
}

} // namespace

std::string_view Skipper::search(Lines& lines, std::span<const Range> ranges, regex::Poll poll) {
  // The last line at hand might be the last of all.
  std::string_view text = lines.plain();
  text = text.substr(0, regex::lastNewline(text.substr(0, text.size() - 1)) + 1);

  const std::vector<Command>& commands = script_.commands;
  idleUntil_.resize(commands.size());
  std::size_t size = text.size();
  std::int64_t mostLines = INT64_MAX;
  for (std::size_t index = 0; index < commands.size() && size > 0; ++index) {
    const Command& command = commands[index];
    const Range range = ranges.empty() ? Range::Waiting : ranges[index];
    const Address& first = command.first;
    // A range whose first line was passed unseen may yet start.
    const bool mayStartLate = first.kind == Address::Kind::Line && first.line <= lines.number() &&
                              command.last.kind != Address::Kind::None && range == Range::Waiting;
    if (command.negated || range == Range::Open || mayStartLate) {
      size = 0;
    } else if (first.kind != Address::Kind::Line) {
      size = std::min(size, idleSize(index, text, lines.offset(), poll));
    } else if (first.line > lines.number()) {
      mostLines = std::min(mostLines, first.line - lines.number() - 1);
    }
    if (command.name == '{')
      index = command.target;
  }
  text = text.substr(0, size);
  text = text.substr(0, sizeOfLines(text, mostLines));

  rest_ = lastRest_ = text.empty() ? std::min(2 * lastRest_ + 1, longestRest) : 0;
  lines.skip(text.size(), script_.countsLines ? countNewlines(text) : 0);
  return text;
}

/// How much of `text`, which is at `offset` in the input, a command surely does not act on.
std::size_t Skipper::idleSize(std::size_t index, std::string_view text, std::size_t offset,
                              regex::Poll poll) {
  const Command& command = script_.commands[index];
  if (command.first.kind == Address::Kind::Last || command.name == ':')
    return text.size();
  const regex::Regex* regex =
      (command.first.regex ? command.first.regex : command.substitution.regex).get();
  if (!regex)
    return 0;
  std::size_t& idleUntil = idleUntil_[index];
  if (idleUntil <= offset)
    idleUntil = offset + std::min(regex->findLine(text, poll).begin, text.size());
  return idleUntil - offset;
}

} // namespace rc::tools::sed
