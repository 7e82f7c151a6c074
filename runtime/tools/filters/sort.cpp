#include "runtime/text/text.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/support/reader.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

#include <algorithm>
#include <utility>

namespace rc::tools {
namespace {

struct Order {
  bool unique = false;
  bool reversed = false;
  /// Under -tC +N, the key is what follows the Nth C.
  char separator = '\0';
  int skippedFields = 0;

  std::string_view keyOf(std::string_view line) const {
    for (int field = 0; field < skippedFields; ++field)
      line = contains(line, separator) ? line.substr(line.find(separator) + 1) : "";
    return line;
  }
};

/// A key and its line. Lines with equal keys are ordered whole.
using Record = std::pair<std::string_view, std::string_view>;

void writeSorted(Invocation& call, std::string_view text, const Order& order) {
  std::vector<Record> records;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(line.size() + 1);
    records.emplace_back(order.keyOf(line), line);
  }
  std::sort(records.begin(), records.end());
  if (order.unique)
    records.erase(std::unique(records.begin(), records.end()), records.end());
  if (order.reversed)
    std::reverse(records.begin(), records.end());
  for (const Record& record : records)
    write(call, {record.second, "\n"});
}

/// A stream is left to the real program, which can spill it to disk.
bool isExact(Invocation& call, Input& input) {
  const auto text = input.peek();
  if (!text)
    return false;
  if (isGnu(call))
    return isAscii(*text) || localeOf(call, "LC_COLLATE") == Locale::C;
  // Plan 9's remarks on a missing newline, and has its own ideas about the first few bytes.
  return (text->empty() || text->ends_with('\n')) && isUtf8(*text, 3) &&
         std::none_of(text->begin(), text->end(), [](unsigned char c) { return c < '\t'; });
}

} // namespace

Outcome sort(Invocation& call) {
  Options options(call, isGnu(call) ? "ur" : "urt:");
  if (!options.scan() || !sortsByBytes(call))
    return declined;
  Order order{options.has('u'), options.has('r')};
  Words names = options.operands();
  if (options.has('t')) {
    if (options.value().size() != 1 || isHigh(options.value()[0]) || order.unique ||
        names.empty() || names[0].size() != 2 || names[0][0] != '+' || !isDigit(names[0][1]))
      return declined;
    order.separator = options.value()[0];
    order.skippedFields = names[0][1] - '0';
    names = names.subspan(1);
  }
  for (const std::string_view name : names)
    if (name.starts_with('+') || name.starts_with('-'))
      return declined;
  Sources sources(call, "sort", names);
  if (!sources.all([&](Input& input) { return isExact(call, input); }))
    return declined;
  std::string text;
  const Outcome outcome = sources.forEach(false, [&](Input& input, std::size_t) {
    const long error = forEachBlock(input, [&](std::string_view block) { text += block; });
    if (!text.empty() && !text.ends_with('\n'))
      text += '\n';
    return error;
  });
  if (outcome != 0)
    return outcome && isGnu(call) ? 2 : outcome;
  writeSorted(call, text, order);
  return 0;
}

} // namespace rc::tools
