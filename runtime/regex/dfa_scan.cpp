// The loops that run an automaton over a subject.
#include "runtime/regex/dfa.h"

namespace rc::regex {
namespace {

constexpr std::size_t bytesBetweenPolls = 1 << 20;

} // namespace

template <bool stopsAtFirst>
std::size_t Dfa::scan(const Subject& subject, std::size_t at, Start start, const Poll& poll) {
  const std::string_view text = subject.text;
  std::size_t end = nowhere;
  std::ptrdiff_t state = initial(start, subject.before(at)); // Wide, to index with at once.
  while (at < text.size()) {
    const std::size_t pause = std::min(text.size(), at + bytesBetweenPolls);
    const State* table = table_.data();
    std::ptrdiff_t next = unknown;
    for (; at < pause; ++at, state = next) {
      // Adding the column first keeps that sum off the chain of loads.
      next = (table + alphabet_.ofByte(text[at]))[state];
      if (next < 0 || (stopsAtFirst && followsMatch(next)))
        break;
      if (!stopsAtFirst && followsMatch(next))
        end = at;
    }
    if (at == pause) {
      if (at < text.size())
        poll();
      continue;
    }

    Character character{0, 1};
    if (next == unknown) {
      character = decode(text.substr(at), program_.encoding());
      next = follow(state, alphabet_.ofCode(character.code), poll);
    }
    if (followsMatch(next))
      end = at;
    if (next == dead && start == Start::AnyLine) {
      at = text.find('\n', at) + 1;
      if (at == 0)
        return nowhere;
      state = initial(start, Side::Edge);
      continue;
    }
    if (next < 0 || (stopsAtFirst && end != nowhere))
      return end;
    state = next;
    at += character.size;
  }
  return followsMatch(follow(state, alphabet_.endOfText(), poll)) ? at : end;
}

std::size_t Dfa::firstEnd(const Subject& subject, std::size_t at, Start start, const Poll& poll) {
  return scan<true>(subject, at, start, poll);
}

std::size_t Dfa::lastEnd(const Subject& subject, std::size_t at, Start start, const Poll& poll) {
  return scan<false>(subject, at, start, poll);
}

std::size_t Dfa::firstStart(const Subject& subject, std::size_t at, const Poll& poll) {
  std::size_t begin = nowhere;
  State state = initial(Start::Here, subject.after(at));
  while (at > subject.from && state >= 0) {
    std::uint32_t column = alphabet_.ofByte(subject.text[at - 1]);
    Character character{0, 1};
    if (column == alphabet_.undecoded()) {
      character = decodeLast(Span{subject.from, at}.in(subject.text), program_.encoding());
      column = alphabet_.ofCode(character.code);
    }
    state = follow(state, column, poll);
    if (followsMatch(state))
      begin = at;
    at -= character.size;
  }
  if (state < 0)
    return begin;
  const std::uint32_t column = subject.lead == Side::Edge
                                   ? alphabet_.endOfText()
                                   : alphabet_.ofByte("\0\na "[static_cast<int>(subject.lead)]);
  return followsMatch(follow(state, column, poll)) ? at : begin;
}

} // namespace rc::regex
