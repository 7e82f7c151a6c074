#include "runtime/tools/support/lines.h"

#include "runtime/text/text.h"

namespace rc::tools {

bool isKnownAscii(Input& input) {
  const auto text = input.peek();
  return text && isAscii(*text);
}

std::optional<std::size_t> parseCount(std::string_view digits) {
  if (digits.size() > 1 && digits.front() == '0')
    return std::nullopt;
  const auto count = takeInteger(digits, 10, 9);
  return count && digits.empty() ? std::optional<std::size_t>(*count) : std::nullopt;
}

std::string_view takeLines(std::string_view& text, std::size_t& count) {
  const std::string_view all = text;
  // Counting is quicker than finding each end.
  for (constexpr std::size_t stride = 4096; count > 64 && !text.empty();) {
    const std::string_view piece = text.substr(0, stride);
    const std::size_t lines = countNewlines(piece);
    if (lines >= count)
      break;
    count -= lines;
    text.remove_prefix(piece.size());
  }
  while (count > 0 && !text.empty()) {
    const std::size_t size = text.size();
    count -= takeLine(text).size() < size;
  }
  return all.substr(0, all.size() - text.size());
}

std::string_view takeBytes(std::string_view& text, std::size_t& count) {
  const std::string_view taken = text.substr(0, count);
  text.remove_prefix(taken.size());
  count -= taken.size();
  return taken;
}

std::string_view lastLines(std::string_view text, std::size_t count) {
  std::string_view before = text;
  for (; count > 0 && !before.empty(); --count) {
    before.remove_suffix(1);
    before.remove_suffix(unfinishedLine(before).size());
  }
  return text.substr(before.size());
}

} // namespace rc::tools
