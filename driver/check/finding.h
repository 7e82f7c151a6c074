// The warnings, and what a check reports.
#pragma once

#include "frontend/source.h"

#include <string>
#include <string_view>
#include <vector>

namespace rc::driver {

/// Enumerator, public name, and whether it is on by default. docs/check.md describes each.
#define RC_WARNINGS(X)                                                                             \
  X(TrailingData, "trailing-data", true)                                                           \
  X(ToolForm, "tool-form", true)

#define RC_ENUMERATOR(Name, name, byDefault) Name,
enum class Warning : std::uint8_t { RC_WARNINGS(RC_ENUMERATOR) };
#undef RC_ENUMERATOR

struct WarningInfo {
  std::string_view name;
  bool byDefault;
};

#define RC_ROW(Name, name, byDefault) {name, byDefault},
inline constexpr WarningInfo warningTable[] = {RC_WARNINGS(RC_ROW)};
#undef RC_ROW

struct Finding {
  Warning warning;
  Range range;
  std::string message;
};

} // namespace rc::driver
