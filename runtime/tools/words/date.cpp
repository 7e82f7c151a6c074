#include "runtime/text/text.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <cerrno>
#include <chrono>
#include <cstdio>

namespace rc::tools {
namespace {

/// Plan 9's date ignores $TZ, and calls the zone GMT if /etc/localtime is UTC or is missing.
bool zoneIsGmt(Invocation& call) {
  if (call.environment("timezone"))
    return false;
  std::unique_ptr<Input> file;
  if (const int error = call.files().open("/etc/localtime", file))
    return error == -ENOENT;
  const std::string_view zone = file->peek().value_or("");
  constexpr std::size_t transitionCount = 32; // Its offset: see tzfile(5).
  return zone.size() > transitionCount + 4 && zone.ends_with("\nUTC0\n") &&
         zone.find_first_not_of('\0', transitionCount) >= transitionCount + 4;
}

/// gmtime would load the time zone, so the calendar comes from <chrono>.
void writeDate(Invocation& call, int seconds) {
  constexpr int secondsInDay = 24 * 60 * 60;
  const std::chrono::sys_days day{std::chrono::days(seconds / secondsInDay)};
  const std::chrono::year_month_day date(day);
  const int time = seconds % secondsInDay;
  char text[64];
  std::snprintf(text, sizeof text, "%.3s %.3s %2u %02d:%02d:%02d GMT %d\n",
                &"SunMonTueWedThuFriSat"[3 * std::chrono::weekday(day).c_encoding()],
                &"JanFebMarAprMayJunJulAugSepOctNovDec"[3 * (unsigned(date.month()) - 1)],
                unsigned(date.day()), time / 3600, time / 60 % 60, time % 60, int(date.year()));
  call.write(text);
}

} // namespace

Outcome plan9Date(Invocation& call) {
  Options options(call, "nu");
  if (!options.scan() || options.operands().size() > 1)
    return declined;
  std::int64_t seconds = 0;
  if (options.operands().empty()) {
    seconds = call.machine().now().tv_sec;
  } else {
    // What follows the digits is ignored, such as the `d` that 9base's mtime puts there.
    std::string_view word = options.operands()[0];
    const bool isDecimal = word == "0" || !word.starts_with('0');
    seconds = isDecimal ? takeInteger(word).value_or(-1) : -1;
  }
  if (seconds < 0 || seconds > INT32_MAX)
    return declined;
  if (options.has('n'))
    write(call, {Decimal(seconds).text(), "\n"});
  else if (options.has('u') || zoneIsGmt(call))
    writeDate(call, static_cast<int>(seconds));
  else
    return declined;
  return 0;
}

} // namespace rc::tools
