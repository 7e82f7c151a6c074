// The one style of rc scripts, which docs/format.md describes.
#pragma once

#include "frontend/script.h"

#include <optional>
#include <string>
#include <string_view>

namespace rc::driver {

/// Formats a script without errors, given the `saved` bytes that it was parsed from. Gives nothing
/// if the result would not parse to the same tree.
std::optional<std::string> format(const Script& script, std::string_view saved);

} // namespace rc::driver
