#include "runtime/tools/date/calendar.h"

#include "runtime/text/text.h"

#include <algorithm>

namespace rc::tools {
namespace {

using namespace std::chrono;

constexpr std::string_view weekdayNames[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                             "Thursday", "Friday", "Saturday"};
constexpr std::string_view monthNames[] = {"January",   "February", "March",    "April",
                                           "May",       "June",     "July",     "August",
                                           "September", "October",  "November", "December"};

/// What follows a %.
struct Conversion {
  char flag = '\0';
  std::optional<std::int64_t> width;
  bool hasColon = false;
  char letter = '\0';

  bool isBare() const { return !flag && !width && !hasColon; }
};

Conversion takeConversion(std::string_view& format) {
  Conversion conversion;
  if (!format.empty() && contains("-_0^", format[0]))
    conversion.flag = take(format);
  if (!format.starts_with('0'))
    conversion.width = takeInteger(format, 10, 2);
  conversion.hasColon = consume(format, ":");
  conversion.letter = format.empty() ? '\0' : take(format);
  return conversion;
}

const char* expansionOf(char letter) {
  switch (letter) {
    // clang-format off
  case 'c': return "%a %b %e %T %Y";
  case 'D': case 'x': return "%m/%d/%y";
  case 'F': return "%Y-%m-%d";
  case 'r': return "%I:%M:%S %p";
  case 'R': return "%H:%M";
  case 'T': case 'X': return "%H:%M:%S";
  case 'n': return "\n";
  case 't': return "\t";
  default: return nullptr;
    // clang-format on
  }
}

long dayOfYear(sys_days day) {
  return (day - sys_days(year_month_day(day).year() / January / 1)).count();
}

class Formatter {
public:
  Formatter(timespec time, const ZoneTime& zone)
      : time_(time), zone_(zone), day_(dayOf(time.tv_sec + zone.offset)), date_(day_),
        second_(time.tv_sec + zone.offset - day_.time_since_epoch().count() * secondsInDay) {}

  std::string text;

  bool append(std::string_view format) {
    while (!format.empty()) {
      if (const char c = take(format); c != '%')
        text += c;
      else if (!append(takeConversion(format)))
        return false;
    }
    return true;
  }

private:
  struct Number {
    std::int64_t value;
    std::int64_t digits = 2;
    char padding = '0';
  };

  std::optional<Number> numberFor(char letter) const {
    const int year = static_cast<int>(date_.year());
    const unsigned month = static_cast<unsigned>(date_.month());
    const unsigned sinceSunday = weekday(day_).c_encoding();
    const unsigned sinceMonday = (sinceSunday + 6) % 7;
    // A week belongs to the year of its Thursday.
    const sys_days thursday = day_ - days(sinceMonday) + days(3);
    const int weekYear = static_cast<int>(year_month_day(thursday).year());
    const std::int64_t hour = second_ / 3600;
    switch (letter) {
      // clang-format off
    case 'C': return Number{year / 100};
    case 'd': return Number{static_cast<unsigned>(date_.day())};
    case 'e': return Number{static_cast<unsigned>(date_.day()), 2, ' '};
    case 'g': return Number{weekYear % 100};
    case 'G': return Number{weekYear, 4};
    case 'H': return Number{hour};
    case 'I': return Number{(hour + 11) % 12 + 1};
    case 'j': return Number{dayOfYear(day_) + 1, 3};
    case 'k': return Number{hour, 2, ' '};
    case 'l': return Number{(hour + 11) % 12 + 1, 2, ' '};
    case 'm': return Number{month};
    case 'M': return Number{second_ / 60 % 60};
    case 'q': return Number{(month + 2) / 3, 1};
    case 's': return Number{time_.tv_sec, 1};
    case 'S': return Number{second_ % 60};
    case 'u': return Number{sinceMonday + 1, 1};
    case 'U': return Number{(dayOfYear(day_) + 7 - sinceSunday) / 7};
    case 'V': return Number{dayOfYear(thursday) / 7 + 1};
    case 'w': return Number{sinceSunday, 1};
    case 'W': return Number{(dayOfYear(day_) + 7 - sinceMonday) / 7};
    case 'y': return Number{year % 100};
    case 'Y': return Number{year, 4};
    default: return std::nullopt;
      // clang-format on
    }
  }

  std::optional<std::string_view> nameFor(char letter) const {
    const std::string_view day = weekdayNames[weekday(day_).c_encoding()];
    const std::string_view month = monthNames[static_cast<unsigned>(date_.month()) - 1];
    const bool isMorning = second_ < secondsInDay / 2;
    switch (letter) {
      // clang-format off
    case 'a': return day.substr(0, 3);
    case 'A': return day;
    case 'b': case 'h': return month.substr(0, 3);
    case 'B': return month;
    case 'p': return isMorning ? "AM" : "PM";
    case 'P': return isMorning ? "am" : "pm";
    case 'Z': return zone_.abbreviation;
    case '%': return "%";
    default: return std::nullopt;
      // clang-format on
    }
  }

  void append(const Number& number) {
    const Decimal decimal(number.value);
    text.append(std::max<std::int64_t>(number.digits - std::ssize(decimal.text()), 0),
                number.padding) += decimal.text();
  }

  bool appendNumber(Number number, const Conversion& conversion) {
    // The versions differ on a width that is too small, or that is not to be filled.
    if (conversion.width && (*conversion.width < number.digits || conversion.flag == '-'))
      return false;
    number.digits = conversion.flag == '-' ? 0 : conversion.width.value_or(number.digits);
    if (conversion.flag == '_' || conversion.flag == '0')
      number.padding = conversion.flag == '_' ? ' ' : '0';
    append(number);
    return true;
  }

  void appendOffset(bool hasColon) {
    const std::int64_t minutes = std::abs(zone_.offset) / 60;
    text +=
        zone_.offset < 0 || (zone_.offset == 0 && zone_.abbreviation.starts_with('-')) ? '-' : '+';
    append(Number{minutes / 60});
    text += hasColon ? ":" : "";
    append(Number{minutes % 60});
  }

  bool append(const Conversion& conversion) {
    const char letter = conversion.letter;
    if (letter == 'z' && !conversion.flag && !conversion.width) {
      appendOffset(conversion.hasColon);
      return true;
    }
    if (conversion.hasColon)
      return false;
    if (letter == 'N' && !conversion.flag && conversion.width <= 9) {
      append(Number{time_.tv_nsec, 9});
      text.resize(text.size() - 9 + conversion.width.value_or(9));
      return true;
    }
    if (const auto number = numberFor(letter))
      return appendNumber(*number, conversion);
    if (const char* expansion = expansionOf(letter))
      return conversion.isBare() && append(expansion);
    const auto name = nameFor(letter);
    const bool shouts = conversion.flag == '^' && !conversion.width && contains("aAbBh", letter);
    if (!name || !(shouts || conversion.isBare()))
      return false;
    for (const char c : *name)
      text += shouts ? upperCase(c) : c;
    return true;
  }

  timespec time_;
  const ZoneTime& zone_;
  sys_days day_;
  year_month_day date_;
  /// Since local midnight.
  std::int64_t second_;
};

} // namespace

std::optional<std::string> formatTime(std::string_view format, timespec time,
                                      const ZoneTime& zone) {
  Formatter formatter(time, zone);
  return formatter.append(format) ? std::optional(std::move(formatter.text)) : std::nullopt;
}

std::string conversionsIn(std::string_view format) {
  std::string letters;
  while (!format.empty())
    if (take(format) == '%')
      letters += takeConversion(format).letter;
  return letters;
}

} // namespace rc::tools
