#include "runtime/value/words.h"

#include "frontend/characters.h"

#include <algorithm>
#include <vector>

namespace rc {
namespace {

struct Run {
  Size start = 0;
  Size count = 0;
};

/// subscript: first | first '-' | first '-' last, where text after a number is ignored
Run parseSubscript(std::string_view text, Size length) {
  Size first = takeNumber(text);
  Size last = first;
  if (text.starts_with('-')) {
    text.remove_prefix(1);
    last = text.empty() ? length : takeNumber(text);
  }
  last = std::min(last, length);
  return first >= 1 && first <= last ? Run{first - 1, last - first + 1} : Run{};
}

/// `separatorSize` gives the size of the separator that a text starts with, or its first
/// character's size negated.
template <class Measure> List splitBy(std::string_view text, Measure separatorSize) {
  ListBuilder words;
  Size start = 0;
  for (Size at = 0; at < text.size();) {
    int size = separatorSize(text.substr(at));
    if (size > 0 && at > start)
      words.add(text.substr(start, at - start));
    at += std::abs(size);
    start = size > 0 ? at : start;
  }
  if (start < text.size())
    words.add(text.substr(start));
  return words.finish();
}

} // namespace

ConcatError concatenate(Parts parts, List& result) {
  if (tryGlueInto(result, parts))
    return ConcatError::None;
  Size length = parts.front()->count;
  for (const Value* part : parts.subspan(1)) {
    if (ConcatError error = checkConcat(length, part->count); error != ConcatError::None)
      return error;
    length = std::max(length, part->count);
  }

  std::vector<Value> row(parts.size(), Value{{}, 1});
  std::vector<const Value*> pieces;
  pieces.reserve(row.size());
  for (const Value& piece : row)
    pieces.push_back(&piece);
  ListBuilder words;
  words.reserve(length);
  for (Size i = 0; i < length; ++i) {
    for (Size k = 0; k < parts.size(); ++k)
      row[k].word = (*parts[k])[parts[k]->count > 1 ? i : 0];
    words.add(glue(pieces));
  }
  result = words.finish();
  return ConcatError::None;
}

std::string joinText(const Value& list, char separator) {
  std::string text;
  for (const Word& word : list)
    text.append(textOf(word)).push_back(separator);
  if (list.count > 0)
    text.pop_back();
  return text;
}

List subscript(const Value& list, const Value& subscripts) {
  if (subscripts.count == 1) {
    Run run = parseSubscript(textOf(subscripts.word), list.count);
    return slice(list, run.start, run.count);
  }
  if (std::optional picked = pickWords(list, subscripts))
    return std::move(*picked);
  ListBuilder words;
  for (const Word& each : subscripts) {
    Run run = parseSubscript(textOf(each), list.count);
    for (const Word& word : std::span(list.begin() + run.start, run.count))
      words.add(word);
  }
  return words.finish();
}

List splitOutput(std::string output, std::string_view separators) {
  std::erase(output, '\0');
  if (std::all_of(separators.begin(), separators.end(), [](char c) { return (c & 0x80) == 0; })) {
    ByteTable set(separators);
    return splitBy(output, [&](std::string_view text) { return set.contains(text[0]) ? 1 : -1; });
  }
  std::u32string set;
  for (; !separators.empty(); separators.remove_prefix(firstCharacter(separators).size))
    set += firstCharacter(separators).code;
  return splitBy(output, [&](std::string_view text) {
    Character c = firstCharacter(text);
    return set.find(c.code) != std::u32string::npos ? c.size : -c.size;
  });
}

List splitFields(std::string_view text, char separator) {
  ListBuilder fields;
  for (Size end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    fields.add(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  fields.add(text);
  return fields.finish();
}

} // namespace rc
