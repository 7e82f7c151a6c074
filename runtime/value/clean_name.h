#pragma once

#include <string>
#include <string_view>

namespace rc {

/// The spelling by which embedded scripts are known: no `.` elements and no doubled slashes. `..`
/// stays, because what it means depends on links.
inline std::string cleanName(std::string_view path) {
  std::string clean = path.starts_with('/') ? "/" : "";
  while (!path.empty()) {
    std::string_view element = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(element.size() + 1, path.size()));
    if (!element.empty() && element != ".")
      clean.append(clean.empty() || clean == "/" ? "" : "/").append(element);
  }
  return clean;
}

} // namespace rc
