// Taking apart absolute names that are clean: no `.`, no `..` and no spare slash.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace rc::paths {

inline std::string_view lastOf(std::string_view name) { return name.substr(name.rfind('/') + 1); }

/// The root is its own parent.
inline std::string_view parentOf(std::string_view name) {
  return name.substr(0, std::max<std::size_t>(name.rfind('/'), 1));
}

inline void descend(std::string& folder, std::string_view element) {
  folder.append(folder.ends_with('/') ? "" : "/").append(element);
}

inline std::string join(std::string folder, std::string_view element) {
  descend(folder, element);
  return folder;
}

/// Whether `name` is `folder`, or lies below it.
inline bool isWithin(std::string_view name, std::string_view folder) {
  return name.starts_with(folder) &&
         (folder.size() == 1 || name.size() == folder.size() || name[folder.size()] == '/');
}

/// What follows `folder` in a name that is within it, without the slash.
inline std::string_view after(std::string_view folder, std::string_view name) {
  return name.substr(std::min(name.size(), folder.size() + (folder.size() > 1)));
}

/// Consumes the first element of any path. It is empty where a slash was first or doubled.
inline std::string_view takeElement(std::string_view& path) {
  std::string_view element = path.substr(0, path.find('/'));
  path.remove_prefix(std::min(element.size() + 1, path.size()));
  return element;
}

} // namespace rc::paths
