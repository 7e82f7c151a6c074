#include "runtime/awk/run/separator.h"

#include "runtime/awk/run/machine.h"

namespace rc::awk {
namespace {

// Fields are short, so their ends are found in words of eight bytes, and not with memchr.
static_assert(std::endian::native == std::endian::little);

constexpr std::uint64_t repeated(unsigned char byte) { return 0x0101010101010101U * byte; }

/// The lowest mark is in the first byte of `word` that is less than `limit`, which is ASCII.
constexpr std::uint64_t markBelow(std::uint64_t word, unsigned char limit) {
  return (word - repeated(limit)) & ~word & repeated(0x80);
}

/// The first position from `at` that `mark` marks, or one at or beyond the end of `text`.
template <class Mark> std::size_t findMarked(std::string_view text, std::size_t at, Mark mark) {
  for (; at < text.size(); at += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, text.data() + at, sizeof word);
    if (const std::uint64_t marks = mark(word))
      return at + std::countr_zero(marks) / 8;
  }
  return at;
}

bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\n'; }

} // namespace

void Separator::set(Machine& machine, Value value, bool forRecords) {
  if (value.is(Value::Tag::Pattern)) {
    kind_ = Kind::Pattern;
    pattern_ = &value.pattern();
    findsFieldInNothing_ = machine.dialect.isPlan9();
    // The awks disagree about `//`.
    machine.doubtIf(pattern_->text.empty());
    return;
  }
  findsFieldInNothing_ = false;
  const Text text(machine, value);
  if (text->size() > 1) {
    kind_ = Kind::Pattern;
    if (computed_.text != *text)
      computed_ = machine.patternOf(value);
    pattern_ = &computed_;
  } else if (text->empty()) {
    kind_ = Kind::Nothing;
  } else {
    const Dialect& dialect = machine.dialect;
    const bool splitsLines = dialect.isPlan9() || (dialect.isGawk() && forRecords &&
                                                   Text(machine, machine[RS])->empty());
    kind_ = *text == " " ? Kind::Blanks : Kind::Byte;
    bytes_[0] = text->front();
    bytes_[1] = splitsLines ? '\n' : bytes_[0];
  }
}

void Separator::split(Machine& machine, std::string_view text, Fields& fields,
                      std::size_t wanted) const {
  if (text.empty() && !findsFieldInNothing_)
    fields.resume_ = Fields::finished;
  else if (kind_ == Kind::Blanks)
    splitAtBlanks(text, fields, wanted);
  else if (kind_ == Kind::Byte)
    splitAtByte(text, fields, wanted);
  else if (kind_ == Kind::Nothing)
    splitCharacters(machine, text, fields);
  else
    splitAtPattern(machine, text, fields, wanted);
}

void Separator::splitAtBlanks(std::string_view text, Fields& fields, std::size_t wanted) {
  // The NUL after the text ends each search.
  const char* const bytes = text.data();
  std::size_t at = fields.resume_;
  while (fields.count_ < wanted) {
    while (isBlank(bytes[at]))
      ++at;
    if (at == text.size()) {
      at = Fields::finished;
      break;
    }
    const std::size_t start = at;
    for (;; ++at) {
      at = findMarked(text, at, [](std::uint64_t word) { return markBelow(word, ' ' + 1); });
      if (isBlank(bytes[at]) || at == text.size())
        break;
    }
    fields.add(start, at);
    at += at < text.size();
  }
  fields.resume_ = at;
}

void Separator::splitAtByte(std::string_view text, Fields& fields, std::size_t wanted) const {
  const std::uint64_t one = repeated(bytes_[0]), other = repeated(bytes_[1]);
  std::size_t at = fields.resume_;
  while (fields.count_ < wanted && at != Fields::finished) {
    const std::size_t end = findMarked(text, at, [&](std::uint64_t word) {
      return markBelow(word ^ one, 1) | markBelow(word ^ other, 1);
    });
    fields.add(at, std::min(end, text.size()));
    at = end < text.size() ? end + 1 : Fields::finished;
  }
  fields.resume_ = at;
}

void Separator::splitCharacters(Machine& machine, std::string_view text, Fields& fields) {
  const Dialect& dialect = machine.dialect;
  const bool isWide = dialect.isPlan9() ? !dialect.isNineBase() : machine.countsCharacters(text);
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = at + (isWide ? firstCharacter(text.substr(at)).size : 1);
    fields.add(at, end);
    at = end;
  }
  fields.resume_ = Fields::finished;
}

void Separator::splitAtPattern(Machine& machine, std::string_view text, Fields& fields,
                               std::size_t wanted) const {
  const regex::Regex& regex = machine.regexFor(*pattern_, text);
  const bool isPlan9 = machine.dialect.isPlan9();
  std::size_t at = fields.resume_;
  while (fields.count_ < wanted && at != Fields::finished) {
    regex::Span match = regex.search({text, at}, machine.world);
    // An empty match is passed over, but Plan 9 gives up at one.
    while (match && match.size() == 0)
      match = isPlan9 || match.end == text.size()
                  ? regex::Span{}
                  : regex.search({text, match.end + 1}, machine.world);
    fields.add(at, match ? match.begin : text.size());
    at = match ? match.end : Fields::finished;
  }
  fields.resume_ = at;
}

} // namespace rc::awk
