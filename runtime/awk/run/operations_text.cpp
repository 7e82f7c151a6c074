// The operations on strings and patterns.
#include "runtime/awk/run/format.h"
#include "runtime/awk/run/machine.h"
#include "runtime/awk/run/operations.h"

#include <algorithm>
#include <cmath>

namespace rc::awk {
namespace {

using Tag = Value::Tag;

/// Turns each piece into text that the list holds, and gives the size of them all.
std::size_t holdAsText(Machine& machine, Values pieces) {
  std::size_t size = 0;
  for (Value& piece : pieces) {
    piece = machine.textOf(piece);
    size += piece.string()->size;
  }
  return size;
}

/// Copies the pieces to the end of `string`, which has been given its full size, and lets them go.
Value fill(String* string, std::size_t at, Values pieces) {
  const std::size_t capacity = string->shelf->capacity;
  for (const Value piece : pieces) {
    const std::string_view text = piece.text();
    if (at + padding <= capacity)
      copyPadded(string->data() + at, text);
    else
      std::memcpy(string->data() + at, text.data(), text.size());
    at += text.size();
    release(piece);
  }
  string->data()[at] = '\0';
  return {Tag::String, string};
}

/// The number of characters before `offset`.
double positionOf(Machine& machine, std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return static_cast<double>(machine.countsCharacters(before) ? countCharacters(before) : offset);
}

/// Whether the pair of backslashes that came before `rest` is near enough to an `&` to be an
/// escape.
bool precedesAmpersand(std::string_view rest, const Dialect& dialect) {
  const std::size_t gap = rest.find_first_not_of('\\');
  return gap != rest.npos && rest[gap] == '&' && (gap < 2 || dialect.isNewMawk());
}

/// Takes backslashes from the start of `replacement`, and writes what they stand for.
void writeEscape(Buffer& out, std::string_view& replacement, const Dialect& dialect) {
  if (consume(replacement, R"(\&)"))
    out.add('&');
  else if (!consume(replacement, R"(\\)"))
    out.add(take(replacement));
  else if (dialect.isGawk() && consume(replacement, R"(\\)"))
    out.add(R"(\\)");
  else if (dialect.isOldMawk() || precedesAmpersand(replacement, dialect))
    out.add('\\');
  else
    out.add(2, '\\');
}

void writeReplacement(Buffer& out, std::string_view replacement, std::string_view matched,
                      const Dialect& dialect) {
  while (!replacement.empty()) {
    if (replacement[0] == '\\')
      writeEscape(out, replacement, dialect);
    else if (const char c = take(replacement); c == '&')
      out.addPadded(matched);
    else
      out.add(c);
  }
}

double substitute(Machine& machine, Value& target, Value pattern, Value replacement, bool all) {
  const Text subject(machine, target);
  const std::string_view text = *subject;
  const regex::Regex& regex = machine.regexFor(machine.patternOf(pattern), text);
  regex::Span match = regex.search(text, machine.world);
  if (!match)
    return 0;

  const Text with(machine, replacement);
  const bool isLiteral = std::ranges::none_of(*with, [](char c) { return c == '&' || c == '\\'; });
  Buffer& out = machine.scratch;
  out.clear();
  std::size_t copied = 0, count = 0;
  while (match) {
    // An empty match does not count straight after another match.
    if (match.size() > 0 || count == 0 || match.begin > copied) {
      out.addPadded(text.substr(copied, match.begin - copied));
      if (isLiteral)
        out.addPadded(*with);
      else
        writeReplacement(out, *with, match.in(text), machine.dialect);
      copied = match.end;
      ++count;
    }
    // Plan 9 loses its place at an empty match beside a newline.
    machine.doubtIf(match.size() == 0 && all && machine.dialect.isPlan9() && contains(text, '\n'));
    const std::size_t from = match.end + (match.size() == 0);
    if (!all || from > text.size())
      break;
    // Each awk has its own way to step over a character after an empty match.
    machine.doubtIf(match.size() == 0 && isHigh(text[match.end]) && !machine.dialect.isMawk());
    match = regex.search({text, from}, machine.world);
  }
  out.addPadded(text.substr(copied));
  store(target, machine.heap.slice(out.text()));
  return static_cast<double>(count);
}

} // namespace

Value rc_awk_concatenate(Machine& machine, Values pieces) {
  return fill(machine.heap.allocate(holdAsText(machine, pieces)), 0, pieces);
}

void rc_awk_append(Machine& machine, Value& target, Values pieces) {
  const std::size_t added = holdAsText(machine, pieces);
  if (!target.isText())
    target = machine.textOf(target);
  String* string = target.string();
  const std::size_t size = string->size;
  if (string->holders == 1 && size + added <= string->shelf->capacity) {
    string->size += added;
    target = fill(string, size, pieces);
    return;
  }
  String* longer = machine.heap.allocate(size + added);
  copyPadded(longer->data(), string->text());
  store(target, fill(longer, size, pieces));
}

double rc_awk_length(Machine& machine, Value value) {
  if (value.is(Tag::Array))
    return static_cast<double>(value.array().size());
  const Text text(machine, value);
  return positionOf(machine, *text, text->size());
}

Value rc_awk_substring(Machine& machine, Value value, double start, double length) {
  const Text whole(machine, value);
  std::string_view text = *whole;
  const auto bounded = [](double number) {
    return number > -0x1p40 ? static_cast<std::int64_t>(std::min(number, 0x1p40)) : -(1LL << 40);
  };
  std::int64_t first = bounded(start), count = bounded(length);
  if (first < 1 || first > INT32_MAX || count > INT32_MAX) {
    // Plan 9 overflows, and mawk lengthens what starts before the string.
    machine.doubtIf(first > INT32_MAX || first < -INT32_MAX ||
                    (count > INT32_MAX && !std::isinf(length) && machine.dialect.isPlan9()));
    if (first < 0 && machine.dialect.isMawk())
      count -= first;
    first = std::max<std::int64_t>(first, 1);
  }
  const auto skipped = static_cast<std::size_t>(first - 1);
  const auto kept = static_cast<std::size_t>(std::max<std::int64_t>(count, 0));
  if (machine.countsCharacters(text.substr(0, skipped + kept))) {
    text.remove_prefix(sizeOfCharacters(text, skipped));
    return machine.heap.slice(text.substr(0, sizeOfCharacters(text, kept)));
  }
  return machine.heap.slice(text.substr(std::min(skipped, text.size()), kept));
}

double rc_awk_index(Machine& machine, Value haystack, Value needle) {
  const Text text(machine, haystack), wanted(machine, needle);
  if (text->empty() && machine.dialect.isPlan9())
    return 0;
  const std::size_t offset = text->find(*wanted);
  return offset == std::string_view::npos ? 0 : positionOf(machine, *text, offset) + 1;
}

Value rc_awk_changeCase(Machine& machine, Value value, int upper) {
  const Text text(machine, value);
  if (machine.countsCharacters(*text)) {
    machine.scratch.clear();
    machine.characters.writeInCase(machine.scratch, *text, upper);
    return machine.heap.slice(machine.scratch.text());
  }
  String* string = machine.heap.allocate(text->size());
  const unsigned char first = upper ? 'a' : 'A';
  *std::ranges::transform(*text, string->data(), [first](char c) {
     return static_cast<char>(static_cast<unsigned char>(c - first) < 26 ? c ^ 0x20 : c);
   }).out = '\0';
  return {Tag::String, string};
}

Value rc_awk_format(Machine& machine, Values values) {
  // Unlike its printf, this takes the "65" of `%c` for a number.
  if (machine.dialect.isNewMawk())
    for (Value& value : values)
      value = value.isText() ? Value(Tag::Input, value.string()) : value;
  machine.scratch.clear();
  format(machine, machine.scratch, values);
  const std::string_view text = machine.scratch.text();
  // In Plan 9, `sprintf("%c", 0)` is empty.
  return machine.heap.slice(machine.dialect.isPlan9() ? text.substr(0, text.find('\0')) : text);
}

bool rc_awk_matches(Machine& machine, Value subject, Value pattern) {
  const Text text(machine, subject);
  return machine.regexFor(machine.patternOf(pattern), *text).matches(*text, machine.world);
}

bool rc_awk_recordMatches(Machine& machine, Value pattern) {
  const std::string_view text = machine.record.wholeText().text();
  return machine.regexFor(pattern.pattern(), text).matches(text, machine.world);
}

double rc_awk_match(Machine& machine, Value subject, Value pattern) {
  const Text text(machine, subject);
  const regex::Span match =
      machine.regexFor(machine.patternOf(pattern), *text).search(*text, machine.world);
  const double start = match ? positionOf(machine, *text, match.begin) + 1 : 0;
  const double length = match ? positionOf(machine, match.in(*text), match.size())
                        : machine.dialect.isPlan9() ? 0
                                                    : -1;
  store(machine[RSTART], Value(start));
  store(machine[RLENGTH], Value(length));
  return start;
}

double rc_awk_substitute(Machine& machine, Value& target, Value pattern, Value replacement) {
  return substitute(machine, target, pattern, replacement, false);
}

double rc_awk_substituteAll(Machine& machine, Value& target, Value pattern, Value replacement) {
  return substitute(machine, target, pattern, replacement, true);
}

double rc_awk_split(Machine& machine, Value value, Value array, Value separator) {
  const Text text(machine, value);
  Fields& fields = machine.fields;
  fields.restart();
  machine.separator.set(machine, separator, false);
  machine.separator.split(machine, *text, fields, SIZE_MAX);
  machine.pieces.clear();
  for (std::size_t index = 0; index < fields.count(); ++index)
    machine.pieces.push_back(machine.heap.slice(fields.at(index, text.bytes()), Tag::Input));
  array.array().assign(machine.pieces);
  return static_cast<double>(fields.count());
}

} // namespace rc::awk
