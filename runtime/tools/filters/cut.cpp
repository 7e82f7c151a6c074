// GNU's cut: -b LIST, -c LIST, or -f LIST with -d and -s.
#include "runtime/text/text.h"
#include "runtime/tools/support/lines.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

#include <algorithm>

namespace rc::tools {
namespace {

/// Bytes or fields, counted from 0. `end` is not included.
struct Range {
  std::size_t begin;
  std::size_t end;

  auto operator<=>(const Range&) const = default;
};
using Ranges = std::vector<Range>;

std::optional<Range> takeRange(std::string_view& list) {
  const auto first = takeInteger(list, 10, 9);
  const auto last = consume(list, "-") ? takeInteger(list, 10, 9) : first;
  if ((!first && !last) || first == 0 || (last && *last < first.value_or(1)))
    return std::nullopt;
  return Range{static_cast<std::size_t>(first.value_or(1) - 1),
               last ? static_cast<std::size_t>(*last) : SIZE_MAX};
}

/// The ranges of a list such as `1,4-6,9-`, in order and apart. None if it is faulty.
Ranges parseList(std::string_view list) {
  Ranges given;
  do {
    const auto range = takeRange(list);
    if (!range)
      return {};
    given.insert(std::upper_bound(given.begin(), given.end(), *range), *range);
  } while (consume(list, ","));
  if (!list.empty())
    return {};
  Ranges merged;
  for (const Range& range : given) {
    if (!merged.empty() && range.begin <= merged.back().end)
      merged.back().end = std::max(merged.back().end, range.end);
    else
      merged.push_back(range);
  }
  return merged;
}

struct Cutter {
  Ranges ranges;
  bool byFields = false;
  char delimiter = '\t';
  bool onlyDelimited = false;

  /// Writes at `out` no more than `line` and a newline, and gives the end.
  char* cut(std::string_view line, char* out) const {
    if (byFields && !contains(line, delimiter)) {
      if (onlyDelimited)
        return out;
      out = std::copy(line.begin(), line.end(), out);
    } else {
      out = byFields ? copyFields(line, out) : copyBytes(line, out);
    }
    *out++ = '\n';
    return out;
  }

private:
  char* copyBytes(std::string_view line, char* out) const {
    for (const Range& range : ranges)
      if (range.begin < line.size())
        out += line.copy(out, range.end - range.begin, range.begin);
    return out;
  }

  char* copyFields(std::string_view line, char* out) const {
    std::size_t field = 0;
    std::size_t start = 0; // Of that field, or past the line if there is no such field.
    const auto advanceTo = [&](std::size_t wanted) {
      for (; field < wanted && start <= line.size(); ++field)
        start = std::min(line.find(delimiter, start), line.size()) + 1;
    };
    for (const Range& range : ranges) {
      advanceTo(range.begin);
      if (start > line.size())
        break;
      // A later range brings the delimiter before it.
      const std::size_t from = &range == &ranges.front() ? start : start - 1;
      if (range.end == SIZE_MAX)
        start = line.size() + 1;
      advanceTo(range.end);
      out += line.copy(out, start - 1 - from, from);
    }
    return out;
  }
};

} // namespace

Outcome gnuCut(Invocation& call) {
  Cutter cutter;
  Options options(call, "b:c:d:f:s");
  while (const char letter = options.next()) {
    if (letter == Options::unknown)
      return declined;
    if (letter == 'd') {
      if (options.value().size() != 1 || options.value() == "\n" || isHigh(options.value()[0]))
        return declined;
      cutter.delimiter = options.value()[0];
    } else if (letter != 's') {
      const bool isSecond = !cutter.ranges.empty();
      cutter.ranges = parseList(options.value());
      if (isSecond || cutter.ranges.empty())
        return declined;
    }
  }
  cutter.byFields = options.has('f');
  cutter.onlyDelimited = options.has('s');
  if (cutter.ranges.empty() || (!cutter.byFields && (options.has('d') || options.has('s'))))
    return declined;

  // Later versions know characters from bytes.
  const Locale locale = call.release.since(9, 8) ? localeOf(call, "LC_CTYPE") : Locale::C;
  const bool needsAscii = options.has('c') ? locale != Locale::C : locale == Locale::Other;
  Sources sources(call, "cut", options.operands(), Sources::noLimit);
  if (!(needsAscii ? sources.all(isKnownAscii) : sources.areOrdinary()))
    return declined;
  std::string buffer;
  return sources.forEach(true, [&](Input& input, std::size_t) {
    return forEachBlockOfLines(input, [&](std::string_view lines) {
      buffer.resize(std::max(buffer.size(), lines.size() + 1));
      char* out = buffer.data();
      while (!lines.empty())
        out = cutter.cut(takeLine(lines), out);
      call.write({buffer.data(), out});
    });
  });
}

} // namespace rc::tools
