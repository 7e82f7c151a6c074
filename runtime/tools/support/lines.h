// For filters that work line by line, at the speed of whole blocks.
#pragma once

#include "runtime/tools/support/reader.h"

#include <cstring>

namespace rc::tools {

/// Removes the first line of `text`, and gives it without its newline.
inline std::string_view takeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

/// What follows the last newline in `text`.
inline std::string_view unfinishedLine(std::string_view text) {
  const void* newline = text.empty() ? nullptr : memrchr(text.data(), '\n', text.size());
  return newline ? text.substr(static_cast<const char*>(newline) + 1 - text.data()) : text;
}

/// As `forEachBlock`, but no line is split between blocks. Only the last may lack its newline.
template <class Use> long forEachBlockOfLines(Input& input, Use use) {
  std::string partial;
  const long error = forEachBlock(input, [&](std::string_view block) {
    const std::string_view rest = unfinishedLine(block);
    block.remove_suffix(rest.size());
    if (!block.empty() && !partial.empty()) {
      partial += takeLine(block);
      use(std::string_view(partial += '\n'));
      partial.clear();
    }
    if (!block.empty())
      use(block);
    partial += rest;
  });
  if (!partial.empty())
    use(std::string_view(partial));
  return error;
}

/// The most that a tool holds of an input that it must see whole. The real program gets any more,
/// since sort, for one, can spill it to disk.
inline std::size_t gatherLimit(const Invocation& call) {
  return call.standalone ? SIZE_MAX : std::size_t{128} << 20;
}

/// For a locale in which other text would matter. A stream could hold anything.
bool isKnownAscii(Input& input);

inline bool isBlank(char c) { return c == ' ' || c == '\t'; }

inline std::string_view afterBlanks(std::string_view text) {
  while (!text.empty() && isBlank(text.front()))
    text.remove_prefix(1);
  return text;
}

/// What follows `count` fields, each of which is a word and the blanks before it.
inline std::string_view afterFields(std::string_view text, std::size_t count) {
  for (; count > 0 && !text.empty(); --count)
    for (text = afterBlanks(text); !text.empty() && !isBlank(text.front());)
      text.remove_prefix(1);
  return text;
}

/// A count in plain decimal that every program reads alike. Plan 9's take a leading 0 for octal.
std::optional<std::size_t> parseCount(std::string_view digits);

/// Removes up to `count` whole lines from `text`, and takes their number from `count`. If there are
/// fewer, all of `text` goes. Gives what was removed.
std::string_view takeLines(std::string_view& text, std::size_t& count);
/// The same for bytes.
std::string_view takeBytes(std::string_view& text, std::size_t& count);

/// The last `count` lines of `text`.
std::string_view lastLines(std::string_view text, std::size_t count);

} // namespace rc::tools
