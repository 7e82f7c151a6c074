#include "driver/support/edit.h"

namespace rc::driver {

std::string applyEdits(std::string_view saved, const Source& source,
                       const std::vector<Edit>& edits) {
  std::string result;
  auto take = [&](std::size_t count) {
    std::string_view taken = saved.substr(0, count);
    saved.remove_prefix(count);
    return taken;
  };
  std::uint32_t offset = 0;
  // The saved bytes that make up the source from `offset` to `end`.
  auto takeUpTo = [&](std::uint32_t end) {
    std::size_t count = 0;
    for (; offset < end; ++offset)
      count += source.hadCrLf() && saved.substr(count).starts_with("\r\n") ? 2 : 1;
    return take(count);
  };

  if (source.hadByteOrderMark())
    result += take(3);
  for (const Edit& edit : edits) {
    if (edit.range.begin < offset)
      continue;
    result += takeUpTo(edit.range.begin);
    takeUpTo(edit.range.end);
    for (char c : edit.text) {
      if (c == '\n' && source.hadCrLf())
        result += '\r';
      result += c;
    }
  }
  return result.append(saved);
}

} // namespace rc::driver
