#include "runtime/value/wildcard.h"

#include "frontend/characters.h"

#include <algorithm>

namespace rc {
namespace {

using Kind = PatternItem::Kind;
constexpr char starBytes[] = {wildcardMark, '*'};
constexpr std::string_view star(starBytes, 2);

/// Consumes a member of a class. Wildcards mean nothing there.
char32_t takeMember(std::string_view& members) {
  if (members.front() == wildcardMark)
    members.remove_prefix(1);
  Character c = firstCharacter(members);
  members.remove_prefix(c.size);
  return c.code;
}

/// Consumes as much of the subject as the pattern matches, up to its end or its first star.
bool advance(std::string_view& subject, std::string_view& pattern) {
  while (!pattern.empty()) {
    char c = pattern.front();
    if (c != wildcardMark && (c & 0x80) == 0) {
      if (!subject.starts_with(c))
        return false;
      subject.remove_prefix(1);
      pattern.remove_prefix(1);
    } else if (pattern.starts_with(star)) {
      break;
    } else {
      if (subject.empty())
        return false;
      Character next = firstCharacter(subject);
      if (!takeItem(pattern).accepts(next.code))
        return false;
      subject.remove_prefix(next.size);
    }
  }
  return true;
}

/// Skips to where the pattern could start to match. Returns false if that is nowhere.
bool skipToCandidate(std::string_view& subject, std::string_view pattern) {
  // An ASCII byte is never a part of a longer character.
  if (char c = pattern.front(); c != wildcardMark && (c & 0x80) == 0)
    subject.remove_prefix(std::find(subject.begin(), subject.end(), c) - subject.begin());
  return !subject.empty();
}

} // namespace

std::string markWildcards(std::string_view text) {
  std::string pattern;
  for (char c : text) {
    if (isWildcard(c))
      pattern += wildcardMark;
    pattern += c;
  }
  return pattern;
}

std::string unmarkWildcards(std::string_view pattern) {
  std::string text(pattern);
  std::erase(text, wildcardMark);
  return text;
}

bool PatternItem::accepts(char32_t code) const {
  if (kind != Kind::Class)
    return kind == Kind::Any || (kind == Kind::Character && firstCharacter(text).code == code);
  std::string_view members = text;
  bool complement = members.starts_with('~');
  members.remove_prefix(complement);
  bool member = false;
  while (!members.empty()) {
    char32_t low = takeMember(members);
    char32_t high = low;
    if (members.size() > 1 && members.front() == '-') {
      members.remove_prefix(1);
      high = takeMember(members);
    }
    member = member || (code >= std::min(low, high) && code <= std::max(low, high));
  }
  return member != complement;
}

PatternItem takeItem(std::string_view& pattern) {
  auto take = [&](Size size) {
    std::string_view taken = pattern.substr(0, size);
    pattern.remove_prefix(taken.size());
    return taken;
  };
  if (pattern.front() != wildcardMark)
    return {Kind::Character, take(firstCharacter(pattern).size)};
  if (char wildcard = take(2).back(); wildcard != '[')
    return {wildcard == '*' ? Kind::Star : Kind::Any, {}};

  // The first `]` closes the class, unless it ends a range.
  std::string_view rest = pattern.substr(pattern.starts_with('~'));
  while (!rest.empty() && rest.front() != ']') {
    takeMember(rest);
    if (rest.size() > 1 && rest.front() == '-') {
      rest.remove_prefix(1);
      takeMember(rest);
    }
  }
  std::string_view members = take(pattern.size() - rest.size());
  return {take(1).empty() ? Kind::Unclosed : Kind::Class, members};
}

std::optional<Size> seekPattern(std::string_view subject, Size at, std::string_view pattern) {
  for (std::string_view from = subject.substr(at); skipToCandidate(from, pattern);
       from.remove_prefix(firstCharacter(from).size)) {
    std::string_view rest = from;
    if (std::string_view items = pattern; advance(rest, items))
      return subject.size() - rest.size();
  }
  return std::nullopt;
}

bool matches(std::string_view subject, std::string_view pattern) {
  if (!advance(subject, pattern))
    return false;
  // Each piece between stars takes its first match, which leaves the most for the rest. So no
  // choice is ever taken back.
  while (!pattern.empty()) {
    while (pattern.starts_with(star))
      pattern.remove_prefix(star.size());
    if (pattern.empty())
      return true;
    for (;; subject.remove_prefix(firstCharacter(subject).size)) {
      if (!skipToCandidate(subject, pattern))
        return false;
      std::string_view rest = subject;
      std::string_view items = pattern;
      if (advance(rest, items) && (!items.empty() || rest.empty())) {
        subject = rest;
        pattern = items;
        break;
      }
    }
  }
  return subject.empty();
}

bool matchesAny(const Word& subject, const Value& patterns) {
  return std::any_of(patterns.begin(), patterns.end(), [&](const Word& pattern) {
    return matches(textOf(subject), textOf(pattern));
  });
}

} // namespace rc
