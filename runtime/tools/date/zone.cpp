#include "runtime/tools/date/zone.h"

#include "runtime/text/text.h"

#include <algorithm>

namespace rc::tools {
namespace {

using namespace std::chrono;

constexpr std::int64_t secondsInHour = 3600;

/// A signed big-endian number of 4 or 8 bytes.
std::int64_t numberIn(std::string_view bytes) {
  std::uint64_t value = 0;
  for (const unsigned char byte : bytes)
    value = value << 8 | byte;
  return bytes.size() == 4 ? static_cast<std::int32_t>(value) : static_cast<std::int64_t>(value);
}

/// One of a file's two tables of changes, which differ in the size of a time.
class Table {
public:
  static std::optional<Table> take(std::string_view& file, std::size_t timeSize) {
    constexpr std::size_t headerSize = 44;
    if (file.size() < headerSize || !file.starts_with("TZif"))
      return std::nullopt;
    const auto count = [header = file](std::size_t index) -> std::size_t {
      return static_cast<std::uint32_t>(numberIn(header.substr(20 + 4 * index, 4)));
    };
    file.remove_prefix(headerSize);
    bool complete = true;
    const auto section = [&](std::size_t size) {
      const std::string_view bytes = file.substr(0, size);
      file.remove_prefix(bytes.size());
      complete &= bytes.size() == size;
      return bytes;
    };
    Table table;
    table.timeSize_ = timeSize;
    table.times_ = section(count(3) * timeSize);
    table.typeIndices_ = section(count(3));
    table.types_ = section(count(4) * typeSize);
    table.names_ = section(count(5));
    section(count(0) + count(1));
    const bool hasLeapSeconds = count(2) > 0;
    return complete && !hasLeapSeconds ? std::optional(table) : std::nullopt;
  }

  std::size_t size() const { return typeIndices_.size(); }

  /// How many changes have happened by then.
  std::size_t changesBy(std::int64_t seconds) const {
    std::size_t count = size();
    while (count > 0 && numberIn(times_.substr((count - 1) * timeSize_, timeSize_)) > seconds)
      --count;
    return count;
  }

  std::optional<ZoneTime> after(std::size_t changes) const {
    const std::size_t at =
        changes == 0 ? 0 : typeSize * static_cast<unsigned char>(typeIndices_[changes - 1]);
    if (at >= types_.size())
      return std::nullopt;
    const std::int64_t offset = numberIn(types_.substr(at, 4));
    const std::size_t start = static_cast<unsigned char>(types_[at + 5]);
    const std::size_t end = names_.find('\0', start);
    if (end == std::string_view::npos || std::abs(offset) > secondsInDay)
      return std::nullopt;
    return ZoneTime{offset, std::string(names_.substr(start, end - start))};
  }

private:
  static constexpr std::size_t typeSize = 6;

  std::size_t timeSize_ = 0;
  std::string_view times_;
  std::string_view typeIndices_;
  std::string_view types_;
  std::string_view names_;
};

/// `CET` or `<+03>`.
std::optional<std::string_view> takeName(std::string_view& rule) {
  const bool quoted = consume(rule, "<");
  const std::string_view name(rule.begin(), std::find_if_not(rule.begin(), rule.end(), [&](char c) {
                                return isUpper(c) || isLower(c) ||
                                       (quoted && (isDigit(c) || c == '+' || c == '-'));
                              }));
  rule.remove_prefix(name.size());
  return name.size() >= 3 && (!quoted || consume(rule, ">")) ? std::optional(name) : std::nullopt;
}

/// `[+-]hh[:mm[:ss]]`, in seconds.
std::optional<std::int64_t> takeDuration(std::string_view& rule, std::int64_t mostHours) {
  const bool negative = !consume(rule, "+") && consume(rule, "-");
  std::int64_t total = 0;
  for (std::int64_t unit = secondsInHour; unit == secondsInHour || (unit > 0 && consume(rule, ":"));
       unit /= 60) {
    const auto count = takeInteger(rule, 10, 3);
    if (!count || *count > (unit == secondsInHour ? mostHours : 59))
      return std::nullopt;
    total += *count * unit;
  }
  return negative ? -total : total;
}

/// `,Mmonth.week.weekday[/time]`, as seconds since the epoch by the local clock.
std::optional<std::int64_t> takeChange(std::string_view& rule, year inYear) {
  const auto field = [&](std::string_view prefix) {
    return static_cast<unsigned>(consume(rule, prefix) ? takeInteger(rule, 10, 2).value_or(99)
                                                       : 99);
  };
  const month inMonth(field(",M"));
  const unsigned week = field(".");
  const unsigned dayNumber = field(".");
  const auto time = consume(rule, "/") ? takeDuration(rule, 167) : 2 * secondsInHour;
  if (!inMonth.ok() || week < 1 || week > 5 || dayNumber > 6 || !time)
    return std::nullopt;
  const weekday onDay(dayNumber);
  const sys_days day = week == 5 ? sys_days(inYear / inMonth / onDay[last])
                                 : sys_days(inYear / inMonth / onDay[week]);
  return day.time_since_epoch().count() * secondsInDay + *time;
}

} // namespace

std::optional<ZoneTime> zoneTimeByRule(std::string_view rule, std::int64_t seconds) {
  // A rule's offsets count westwards.
  const auto name = takeName(rule);
  const auto west = takeDuration(rule, 23);
  if (!name || !west)
    return std::nullopt;
  ZoneTime standard{-*west, std::string(*name)};
  if (rule.empty())
    return standard;
  const auto summerName = takeName(rule);
  const auto summerWest = rule.starts_with(',') ? *west - secondsInHour : takeDuration(rule, 23);
  const year inYear = year_month_day(dayOf(seconds)).year();
  const auto starts = takeChange(rule, inYear);
  const auto ends = takeChange(rule, inYear);
  if (!summerName || !summerWest || !starts || !ends || !rule.empty())
    return std::nullopt;
  const std::int64_t start = *starts + *west;
  const std::int64_t end = *ends + *summerWest;
  const bool isSummer =
      start > end ? seconds < end || seconds >= start : seconds >= start && seconds < end;
  return isSummer ? ZoneTime{-*summerWest, std::string(*summerName)} : standard;
}

std::optional<ZoneTime> zoneTimeByFile(std::string_view file, std::int64_t seconds) {
  const auto table = Table::take(file, 4) ? Table::take(file, 8) : std::nullopt;
  if (!table)
    return std::nullopt;
  const std::size_t changes = table->changesBy(seconds);
  // The rule on the file's last line takes over at the last change.
  if (changes > 0 && changes == table->size() && consume(file, "\n") && file != "\n")
    return zoneTimeByRule(file.substr(0, file.find('\n')), seconds);
  return table->after(changes);
}

std::optional<ZoneTime> plan9ZoneTime(std::string_view file, std::int64_t seconds) {
  const bool isTooNew = file.size() > 4 && file[4] > '2';
  const auto table = Table::take(file, 4);
  if (!table)
    return std::nullopt;
  const std::size_t changes = isTooNew ? 0 : table->changesBy(seconds);
  auto zone = changes == 0 ? ZoneTime{0, "GMT"} : table->after(changes);
  if (!zone || zone->abbreviation.size() < 3)
    return std::nullopt;
  zone->abbreviation.resize(3);
  return zone;
}

} // namespace rc::tools
