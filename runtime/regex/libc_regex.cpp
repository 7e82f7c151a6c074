#include "runtime/regex/libc_regex.h"

#include "runtime/text/cache.h"
#include "runtime/text/text.h"

#include <climits>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

namespace rc::tools {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

} // namespace

std::shared_ptr<const Regex> Regex::parse(std::string_view text, Syntax syntax, bool ignoreCase) {
  auto pattern = Pattern::parse(text, syntax, ignoreCase);
  return pattern ? std::make_shared<Regex>(std::move(*pattern), isPlan9(syntax)) : nullptr;
}

std::shared_ptr<const Regex> Regex::cached(std::string_view text, Syntax syntax, bool ignoreCase) {
  static Cache<Regex> cache;
  return cache.get(text, static_cast<unsigned>(syntax) * 2 + ignoreCase,
                   [&] { return parse(text, syntax, ignoreCase); });
}

Regex::~Regex() {
  if (automaton_)
    regfree(&*automaton_);
}

bool Regex::matches(std::string_view subject) const {
  Matches matches(*this, subject, false);
  matches.spanCount_ = 0; // The library can stop at the first sign of a match.
  return matches.next();
}

// This is glibc's own interface to regcomp and regexec. It takes lengths, so NULs are ordinary.
void Regex::compile() const {
  regex_t automaton{};
  automaton.fastmap = static_cast<char*>(std::malloc(256));
  const reg_syntax_t previous = re_set_syntax(RE_SYNTAX_POSIX_EXTENDED);
  const char* error = re_compile_pattern(pattern_.posix.data(), pattern_.posix.size(), &automaton);
  re_set_syntax(previous);
  if (error) { // The syntax is our own, so only memory can have failed.
    regfree(&automaton);
    throw std::bad_alloc();
  }
  automaton.newline_anchor = plan9_;
  automaton.regs_allocated = REGS_FIXED;
  automaton_ = automaton;
}

bool Regex::search(std::string_view text, bool startsLine, unsigned count, Spans& spans) const {
  if (text.size() > INT_MAX)
    throw std::bad_alloc();
  const std::string& required = pattern_.required;
  if (!required.empty() &&
      (text.empty() || !memmem(text.data(), text.size(), required.data(), required.size())))
    return false;
  if (pattern_.row) {
    const std::size_t start = searchRow(text, startsLine);
    spans.starts[0] = static_cast<regoff_t>(start);
    spans.ends[0] = static_cast<regoff_t>(start + pattern_.row->size());
    return start != nowhere;
  }
  const InCLocale guard;
  if (!automaton_)
    compile();
  automaton_->not_bol = !startsLine;
  re_registers registers{count, spans.starts, spans.ends};
  const auto size = static_cast<regoff_t>(text.size());
  const regoff_t result =
      re_search(&*automaton_, text.begin(), size, 0, size, count > 0 ? &registers : nullptr);
  if (result < -1)
    throw std::bad_alloc();
  return result >= 0;
}

std::size_t Regex::searchRow(std::string_view text, bool startsLine) const {
  const std::vector<ByteSet>& row = *pattern_.row;
  const auto isBreak = [&](std::size_t index) { return plan9_ && text[index] == '\n'; };
  for (std::size_t start = 0; start + row.size() <= text.size(); ++start) {
    std::size_t end = start;
    while (end - start < row.size() && row[end - start].has(text[end]))
      ++end;
    if (end - start == row.size() &&
        (!pattern_.anchoredAtStart || (start == 0 ? startsLine : isBreak(start - 1))) &&
        (!pattern_.anchoredAtEnd || end == text.size() || isBreak(end)))
      return start;
    if (pattern_.anchoredAtStart && !plan9_)
      break;
  }
  return nowhere;
}

Matches::Matches(const Regex& regex, std::string_view subject, bool withGroups)
    : regex_(regex), subject_(subject), spanCount_(withGroups ? regex.traits().groups + 1 : 1) {
  if (!regex.plan9_ || isAscii(subject))
    return;
  for (std::size_t offset = 0; offset < subject.size();) {
    const std::string_view rest = subject.substr(offset);
    const std::size_t length = std::max<std::size_t>(characterLength(rest), 1);
    narrowed_ += isHigh(rest[0]) ? regex.pattern_.narrow(rest.substr(0, length)) : rest[0];
    offsets_.push_back(std::exchange(offset, offset + length));
  }
  offsets_.push_back(subject.size());
}

bool Matches::next(std::string_view edited) {
  if (!std::exchange(started_, true))
    return searchFrom(0, true);
  const std::size_t end = base_ + spans_.ends[0];
  const bool wasEmpty = spans_.starts[0] == spans_.ends[0];
  const std::size_t from = wasEmpty ? end + 1 : end;
  // Plan 9 stops at the end of the subject. GNU passes over an empty match that touches the last.
  if (regex_.plan9_)
    return from < searched().size() &&
           searchFrom(from, wasEmpty ? searched()[end] == '\n'
                                     : edited.empty() || edited.ends_with('\n'));
  return from <= searched().size() && searchFrom(from, false) &&
         (base_ + spans_.ends[0] > end || next());
}

bool Matches::searchFrom(std::size_t from, bool startsLine) {
  base_ = from;
  return regex_.search(searched().substr(from), startsLine, spanCount_, spans_);
}

std::string_view Matches::group(int number) const {
  if (spans_.starts[number] < 0 || spans_.ends[number] < spans_.starts[number])
    return {};
  const auto offsetOf = [&](regoff_t at) {
    return offsets_.empty() ? base_ + at : offsets_[base_ + at];
  };
  const std::size_t start = offsetOf(spans_.starts[number]);
  return subject_.substr(start, offsetOf(spans_.ends[number]) - start);
}

} // namespace rc::tools
