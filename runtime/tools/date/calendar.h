// Dates, without the C library's, which load the time zone of the shell's own process.
#pragma once

#include <chrono>
#include <cstdint>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>

namespace rc::tools {

inline constexpr std::int64_t secondsInDay = std::int64_t{24} * 60 * 60;

/// What clocks show in some place at some time.
struct ZoneTime {
  /// Seconds east of Greenwich.
  std::int64_t offset = 0;
  std::string abbreviation;
};

inline std::chrono::sys_days dayOf(std::int64_t seconds) {
  return std::chrono::floor<std::chrono::days>(
      std::chrono::sys_seconds(std::chrono::seconds(seconds)));
}

/// Writes a time as strftime(3) does in the C locale, with GNU date's additions. Nothing if the
/// format has a conversion that is not known here.
std::optional<std::string> formatTime(std::string_view format, timespec time, const ZoneTime& zone);

/// The letters that end the conversions in a format.
std::string conversionsIn(std::string_view format);

} // namespace rc::tools
