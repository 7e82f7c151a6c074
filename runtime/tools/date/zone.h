// Time zones, as tzfile(5) and tzset(3) describe them. Each function gives nothing for a zone that
// is malformed, or on which readers may differ.
#pragma once

#include "runtime/tools/date/calendar.h"

namespace rc::tools {

/// By a rule such as `CET-1CEST,M3.5.0,M10.5.0/3`.
std::optional<ZoneTime> zoneTimeByRule(std::string_view rule, std::int64_t seconds);

/// By the contents of a zone's file.
std::optional<ZoneTime> zoneTimeByFile(std::string_view file, std::int64_t seconds);

/// Plan 9 knows only the file's 32-bit table of changes. It is GMT until the first of them, and
/// always if the file's format is newer than version 2.
std::optional<ZoneTime> plan9ZoneTime(std::string_view file, std::int64_t seconds);

} // namespace rc::tools
