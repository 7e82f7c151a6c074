#include "runtime/text/text.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace rc::tools {
namespace {

struct Sequence {
  std::int64_t first = 1;
  std::int64_t step = 1;
  std::int64_t last = 0;
  /// Under -w, that of the wider end as it was written.
  std::size_t width = 0;

  /// Zero or less if `last` lies behind `first`.
  std::int64_t count() const { return (last - first + step) / step; }
};

/// Only integers that a double holds exactly, as the real programs count in floating point.
std::optional<Sequence> parseSequence(Words words, bool padded) {
  constexpr std::int64_t limit = std::int64_t{1} << 50;
  if (words.empty() || words.size() > 3)
    return std::nullopt;
  Sequence sequence;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const auto value = parseInteger(words[index]);
    if (!value || *value > limit || *value < -limit || (*value == 0 && words[index][0] == '-'))
      return std::nullopt;
    (index + 1 == words.size() ? sequence.last
     : index == 0              ? sequence.first
                               : sequence.step) = *value;
  }
  if (padded)
    sequence.width = std::max(words.front().size(), words.back().size());
  return sequence;
}

void writePadded(Invocation& call, std::int64_t value, std::size_t width) {
  const Decimal number(value);
  std::string_view digits = number.text();
  const std::size_t size = digits.size();
  if (size < width && consume(digits, "-"))
    call.write("-");
  for (; size < width; --width)
    call.write("0");
  call.write(digits);
}

/// Writes `count` numbers from `first`, which is not negative, each with a `separator`. Adding one
/// to the digits is several times as quick as converting each number.
void writeConsecutive(Invocation& call, std::int64_t first, std::int64_t count, std::size_t width,
                      char separator) {
  constexpr std::size_t widest = 24;
  // The digits end just before `widest`. Copying a fixed size from them takes no call.
  char digits[2 * widest];
  std::fill_n(digits, sizeof digits, '0');
  digits[widest] = separator;
  char buffer[4096];
  std::size_t size = 0;
  const Decimal start(first / 10);
  char* const ones = digits + widest - 1;
  char* begin = ones - (first < 10 ? 0 : start.text().size());
  start.text().copy(begin, ones - begin);
  begin = std::min(begin, digits + widest - width);
  // The last digit is kept apart, since a wide load must wait for a narrow store before it.
  for (char last = static_cast<char>('0' + first % 10); count > 0; --count) {
    std::memcpy(buffer + size, begin, widest);
    size += ones - begin + 2;
    buffer[size - 2] = last;
    if (size > sizeof buffer - widest)
      call.write({buffer, std::exchange(size, 0)});
    if (last++ == '9') {
      last = '0';
      char* digit = ones - 1;
      for (; *digit == '9'; --digit)
        *digit = '0';
      ++*digit;
      begin = std::min(begin, digit);
    }
  }
  call.write({buffer, size});
}

/// As `%g`, which has six digits. Plan 9 rounds a half away from zero.
void writeGeneral(Invocation& call, std::int64_t value) {
  if (std::abs(value) < 1'000'000)
    return call.write(Decimal(value).text());
  char text[32];
  {
    const InCLocale guard;
    std::snprintf(text, sizeof text, "%g", static_cast<double>(value) + (value < 0 ? -0.25 : 0.25));
  }
  call.write(text);
}

} // namespace

Outcome gnuSeq(Invocation& call) {
  Words words = call.arguments;
  std::string_view separator = "\n";
  bool padded = false;
  // Options are scanned by hand, as a negative number ends them.
  for (; !words.empty() && isOption(words[0]) && !isDigit(words[0][1]); words = words.subspan(1)) {
    if (words[0] == "-w") {
      padded = true;
    } else if (words[0] == "-s" && words.size() > 1) {
      words = words.subspan(1);
      separator = words[0];
    } else if (words[0].starts_with("-s") && words[0].size() > 2) {
      separator = words[0].substr(2);
    } else {
      return declined;
    }
  }
  const auto sequence = parseSequence(words, padded);
  if (!sequence)
    return declined;
  if (sequence->step == 0)
    return fail(call, 1, {"seq: invalid Zero increment value: '", words[1], "'"});
  const std::int64_t count = sequence->count();
  std::int64_t index = 0;
  if (count > 1 && sequence->first >= 0 && sequence->step == 1 && separator.size() == 1 &&
      sequence->width < 20) {
    index = count - 1;
    writeConsecutive(call, sequence->first, index, sequence->width, separator[0]);
  }
  for (; index < count; ++index) {
    writePadded(call, sequence->first + index * sequence->step, sequence->width);
    call.write(index + 1 < count ? separator : "\n");
  }
  return 0;
}

Outcome plan9Seq(Invocation& call) {
  const auto sequence = parseSequence(call.arguments, false);
  if (!sequence)
    return declined;
  if (sequence->step == 0)
    return fail(call, 1, {"seq: zero increment"});
  std::int64_t count = sequence->count();
  if (call.dialect == Dialect::NineBase) {
    // 9base adds a half to the number of steps and truncates, so it may overshoot.
    count = (2 * (sequence->last - sequence->first) + sequence->step) / (2 * sequence->step) + 1;
    if (std::abs(count) > INT32_MAX)
      return declined;
  }
  for (std::int64_t index = 0; index < count; ++index) {
    writeGeneral(call, sequence->first + index * sequence->step);
    call.write("\n");
  }
  return 0;
}

} // namespace rc::tools
