#include "runtime/text/text.h"
#include "runtime/tools/support/reader.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

namespace rc::tools {
namespace {

std::string_view lastLines(std::string_view text, std::int64_t count) {
  std::string_view before = text;
  if (before.ends_with('\n'))
    before.remove_suffix(1);
  for (; count > 0; --count) {
    const std::size_t newline = before.rfind('\n');
    if (newline == std::string_view::npos)
      return text;
    before = before.substr(0, newline);
  }
  return text.substr(before.size() + 1);
}

/// The real programs seek from the end of a file: quicker if it is big, and in Plan 9 blind to how
/// much of it has been read already and to a newline at its very start.
bool isWorthReading(Invocation& call, Input& input) {
  struct stat status;
  if (input.describe(status) != 0)
    return false;
  const auto text = input.peek();
  return !S_ISREG(status.st_mode) ||
         (text && std::ssize(*text) == status.st_size && (isGnu(call) || !text->starts_with('\n')));
}

} // namespace

Outcome tail(Invocation& call) {
  Words words = call.arguments;
  std::string_view digits = "10";
  if (words.size() > 1 && words[0] == "-n") {
    digits = words[1];
    words = words.subspan(2);
  } else if (!words.empty() && isOption(words[0])) {
    digits = words[0].substr(1);
    consume(digits, "n");
    words = words.subspan(1);
  }
  const std::int64_t count = parseInteger(digits).value_or(0);
  if (count < 1 || count > INT32_MAX || digits[0] == '0' || words.size() > 1 ||
      (!words.empty() && (words[0].empty() || contains("+-", words[0][0]))))
    return declined;
  Sources sources(call, "tail", words);
  if (!sources.all([&](Input& input) { return isWorthReading(call, input); }))
    return declined;
  return sources.forEach(false, [&](Input& input, std::size_t) {
    std::string kept;
    std::size_t trimAt = 0; // Doubling keeps the trimming linear.
    const long error = forEachBlock(input, [&](std::string_view block) {
      kept += block;
      if (kept.size() > trimAt) {
        kept.erase(0, kept.size() - lastLines(kept, count).size());
        trimAt = 2 * kept.size();
      }
    });
    call.write(lastLines(kept, count));
    return error;
  });
}

} // namespace rc::tools
