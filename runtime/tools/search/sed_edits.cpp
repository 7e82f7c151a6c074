// The commands that change sed's text, where Plan 9's limits show.
#include "runtime/text/text.h"
#include "runtime/tools/search/sed_editor.h"
#include "runtime/tools/support/output.h"

#include <algorithm>
#include <array>

namespace rc::tools::sed {
namespace {

using regex::Span;

std::size_t countCharacters(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

std::string_view firstCharacters(std::string_view text, std::size_t count) {
  std::size_t size = 0;
  for (; count > 0 && size < text.size(); --count)
    size += firstCharacter(text.substr(size)).size;
  return text.substr(0, size);
}

} // namespace

Editor::Next Editor::substitute(const Command& command) {
  const Substitution& substitution = command.substitution;
  const regex::Regex& regex = *substitution.regex;
  const std::string_view text = pattern_.text();
  regex::Subject subject(text);
  Span match = regex.search(subject, call_);
  for (std::int64_t count = 1; match && count < substitution.occurrence; ++count)
    match = nextMatch(regex, match, subject);
  if (!match)
    return Next::Command;

  scratch_.clear();
  std::size_t copied = 0;
  do {
    scratch_ += Span{copied, match.begin}.in(text);
    copied = match.end;
    if (!appendReplacement(substitution, subject, match))
      return Next::Quit;
  } while (substitution.global && (match = nextMatch(regex, match, subject)));
  scratch_ += text.substr(copied);

  if (hasLimits_ && scratch_.size() >= Space::plan9Capacity)
    reportOverflow(countCharacters(scratch_));
  pattern_.exchange(scratch_);
  substituted_ = true;
  if (substitution.prints)
    outputs_.print(pattern_);
  if (command.file)
    outputs_.writeTo(*command.file, pattern_);
  return Next::Command;
}

/// The match after `last`, as `s///g` finds it. `subject` is left as it was searched.
Span Editor::nextMatch(const regex::Regex& regex, Span last, regex::Subject& subject) {
  const std::string_view text = subject.text;
  if (last.end == text.size())
    return {};
  const bool wasEmpty = last.size() == 0;
  const std::size_t step = gnu_ ? 1 : firstCharacter(text.substr(last.end)).size;
  subject = {text, last.end + (wasEmpty ? step : 0)};
  if (gnu_) { // It passes over an empty match that touches the last.
    const Span match = regex.search(subject, call_);
    return match.end == last.end ? nextMatch(regex, match, subject) : match;
  }
  // Plan 9's edits in place, so `^` sees the new text. It does not look at the very end.
  if (!wasEmpty)
    subject.lead = scratch_.empty() ? regex::Side::Edge : regex::sideOf(scratch_.back());
  return subject.from < text.size() ? regex.search(subject, call_) : Span{};
}

/// False if sed is to end.
bool Editor::appendReplacement(const Substitution& substitution, const regex::Subject& subject,
                               Span match) {
  std::array<Span, 10> groups{match};
  if (substitution.lastGroup > 0)
    substitution.regex->divide(subject, std::span(groups).first(substitution.lastGroup + 1), call_);
  for (const auto& [text, group] : substitution.replacement) {
    scratch_ += text;
    if (group >= 0 && groups[group]) {
      scratch_ += groups[group].in(subject.text);
    } else if (group >= 0 && hasLimits_) {
      if (!leaveToRealProgram())
        complain(call_, {"sed: Invalid back reference \\", Decimal(group).text()});
      appended_.clear();
      code_ = 1;
      return false;
    }
  }
  return true;
}

/// Plan 9's `s` complains of each character that does not fit, and writes it all the same. It
/// survives a few.
void Editor::reportOverflow(std::size_t characters) {
  constexpr std::size_t survivable = 4;
  if (characters < Space::plan9Capacity || leaveToRealProgram())
    return;
  const std::size_t excess = characters - Space::plan9Capacity + 1;
  for (std::size_t count = excess <= survivable ? excess : 1; count > 0; --count)
    complain(call_, {"sed: Output line too long."});
}

/// Appends a newline and `more`, or as much of it as Plan 9's `command` has room for.
void Editor::join(Space& space, std::string_view more, char command) {
  std::string& text = space.own() += '\n';
  if (hasLimits_ && text.size() + more.size() >= Space::plan9Capacity) {
    const std::size_t capacity = Space::plan9Capacity - (command == 'G' ? 1 : 0);
    const std::size_t room = capacity - std::min(capacity, countCharacters(text));
    const std::string_view kept = firstCharacters(more, room);
    if (room == 0 || kept.size() < more.size())
      leaveToRealProgram();
    more = kept;
  }
  text += more;
}

void Editor::printFirstLine() {
  const std::string_view text = pattern_.text();
  std::string_view line = text.substr(0, text.find('\n'));
  const bool isTerminated = pattern_.isTerminated || line.size() < text.size();
  if (!hasLimits_)
    return outputs_.writeLine(line, isTerminated);
  // Plan 9's writes the low byte of each character.
  for (scratch_.clear(); !line.empty(); line.remove_prefix(firstCharacter(line).size))
    scratch_ += static_cast<char>(firstCharacter(line).code);
  outputs_.writeLine(scratch_);
}

/// Gives up, if it is not too late, because the real program would now overrun a buffer.
bool Editor::leaveToRealProgram() { return abandoned_ = call_.mayDecline(); }

} // namespace rc::tools::sed
