// GNU's date: +FORMAT, -I, -R, -u, -d @SECONDS and -r FILE. Plan 9's: seconds, -n and -u.
#include "runtime/text/text.h"
#include "runtime/tools/date/zone.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <cerrno>

namespace rc::tools {
namespace {

constexpr std::string_view systemZone = "/etc/localtime";
constexpr std::string_view usualFormat = "%a %b %e %H:%M:%S %Z %Y";
/// The start of the year 9999, soon after which years take more digits.
constexpr std::int64_t endOfTime = 253'370'764'800;

/// Looks `seconds` up in the zone's file at `path`. Gives `ifMissing` if there is no such file.
std::optional<ZoneTime> lookUp(Invocation& call, const std::string& path, std::int64_t seconds,
                               std::optional<ZoneTime> ifMissing) {
  std::unique_ptr<Input> file;
  if (const int error = call.files().open(path.c_str(), file))
    return error == -ENOENT ? std::move(ifMissing) : std::nullopt;
  return (isGnu(call) ? zoneTimeByFile : plan9ZoneTime)(file->peek().value_or(""), seconds);
}

std::optional<ZoneTime> gnuZone(Invocation& call, std::int64_t seconds) {
  const ZoneTime utc{0, "UTC"};
  std::string_view name = call.environment("TZ").value_or(systemZone);
  consume(name, ":");
  if (name.empty() || call.environment("TZDIR"))
    return std::nullopt;
  const std::string path =
      (name.starts_with('/') ? "" : "/usr/share/zoneinfo/") + std::string(name);
  return lookUp(call, path, seconds,
                name == systemZone || name == "UTC" ? utc : zoneTimeByRule(name, seconds));
}

/// Plan 9's date ignores $TZ.
std::optional<ZoneTime> plan9Zone(Invocation& call, std::int64_t seconds) {
  const auto chosen = call.environment("timezone");
  return lookUp(call, std::string(chosen.value_or(systemZone)), seconds,
                chosen ? std::nullopt : std::optional(ZoneTime{0, "GMT"}));
}

Outcome writeTime(Invocation& call, std::string_view format, timespec time,
                  const std::optional<ZoneTime>& zone) {
  const auto text = zone ? formatTime(format, time, *zone) : std::nullopt;
  if (!text)
    return declined;
  write(call, {*text, "\n"});
  return 0;
}

/// Every locale writes numbers alike, and the English ones the names of days and months.
bool readsAsInC(Invocation& call, std::string_view format) {
  const std::string letters = conversionsIn(format);
  const Locale tolerated = letters.find_first_of("cpPrxX") != std::string::npos ? Locale::CUtf8
                           : letters.find_first_of("aAbBh") != std::string::npos
                               ? Locale::EnglishUtf8
                               : Locale::Other;
  return localeOf(call, "LC_TIME") <= tolerated &&
         (isAscii(format) || localeOf(call, "LC_CTYPE") != Locale::Other);
}

std::optional<std::string_view> formatIn(Invocation& call, std::string_view option) {
  if (consume(option, "+"))
    return readsAsInC(call, option) ? std::optional(option) : std::nullopt;
  if (option == "-R")
    return "%a, %d %b %Y %T %z";
  if (option == "-I" || option == "-Idate")
    return "%F";
  if (option == "-Iminutes")
    return "%FT%R%:z";
  if (option == "-Iseconds")
    return "%FT%T%:z";
  return std::nullopt;
}

/// The time that `-d value` or `-r value` names.
std::optional<timespec> timeNamed(Invocation& call, char option, std::string_view value) {
  if (option == 'r') {
    struct stat status;
    return call.files().status(cString(value), status) == 0 ? std::optional(status.st_mtim)
                                                            : std::nullopt;
  }
  const auto seconds = consume(value, "@") ? parseInteger(value) : std::nullopt;
  return seconds ? std::optional(timespec{*seconds, 0}) : std::nullopt;
}

} // namespace

Outcome gnuDate(Invocation& call) {
  std::optional<std::string_view> format;
  std::optional<timespec> time;
  bool universal = false;
  // Scripts put the format on either side of the options.
  for (Words words = call.arguments; !words.empty(); words = words.subspan(1)) {
    const std::string_view word = words[0];
    if (word == "-u") {
      universal = true;
    } else if (!time && (word.starts_with("-d") || word.starts_with("-r"))) {
      const bool isApart = word.size() == 2 && words.size() > 1;
      words = words.subspan(isApart);
      const std::string_view value = isApart ? words[0] : word.substr(2);
      time = timeNamed(call, word[1], value);
      if (!time)
        return word[1] == 'r' ? fail(call, 1, {"date: ", value, ": cannot get its time"})
                              : declined;
    } else {
      const bool isSecond = format.has_value();
      format = formatIn(call, word);
      if (isSecond || !format || (words.size() > 1 && call.environment("POSIXLY_CORRECT")))
        return declined;
    }
  }
  if (!time)
    time = call.machine().now();
  if (time->tv_sec < 0 || time->tv_sec >= endOfTime ||
      (!format && localeOf(call, "LC_TIME") > Locale::CUtf8))
    return declined;
  return writeTime(call, format.value_or(usualFormat), *time,
                   universal ? ZoneTime{0, "UTC"} : gnuZone(call, time->tv_sec));
}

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
  const bool needsZone = !options.has('n') && !options.has('u');
  return writeTime(call, options.has('n') ? "%s" : usualFormat, {seconds, 0},
                   needsZone ? plan9Zone(call, seconds) : ZoneTime{0, "GMT"});
}

} // namespace rc::tools
