#include "runtime/host/descriptor_names.h"

#include "runtime/host/descriptors.h"
#include "runtime/text/text.h"

#include <climits>

namespace rc {
namespace {

/// Linux follows no more links than this.
constexpr int mostLinks = 40;

/// Follows `path` through its links, one at a time.
std::optional<int> followToDescriptor(const System& host, std::string path) {
  for (int links = 0; links < mostLinks; ++links) {
    if (const std::optional<int> number = descriptorInFolder(host, path))
      return number;
    char target[PATH_MAX];
    const long size = host.retry(&rc_host::readlink, path.c_str(), target, sizeof target);
    if (size <= 0)
      break;
    path.erase(target[0] == '/' ? 0 : path.rfind('/') + 1).append(target, size);
    if (const std::optional<int> number = descriptorNamed(host, path.c_str()))
      return number;
  }
  return std::nullopt;
}

} // namespace

std::optional<int> descriptorInFolder(const System& host, std::string_view path) {
  const std::size_t start = path.rfind('/') + 1;
  const std::optional<std::int64_t> number = parseInteger(path.substr(start));
  if (!number || *number < 0 || *number > INT_MAX)
    return std::nullopt;
  const std::string folder = std::string(path.substr(0, start)) + '.';
  // Scripts know the shell's id, and mean the shell's own descriptors when they spell it out.
  char real[PATH_MAX];
  if (path.starts_with("/proc/") && isDigit(path[6]))
    return std::nullopt;
  if (host.retry(&rc_host::realpath, folder.c_str(), real) < 0)
    return std::nullopt;
  const std::string own = "/proc/" + std::to_string(host.call(&rc_host::getpid)) + '/';
  const std::string_view place = real;
  return place.starts_with(own) && place.ends_with("/fd") ? std::optional<int>(*number)
                                                          : std::nullopt;
}

Sighting sight(const System& host, const char* path) {
  Sighting found{descriptorNamed(host, path)};
  if (found.descriptor)
    return found;
  found.failure = host.retry(&rc_host::lstat, path, &found.status);
  if (found.failure == -ENOENT) {
    // The script may have a descriptor that the process lacks.
    found.descriptor = descriptorInFolder(host, path);
  } else if (found.failure == 0 && S_ISLNK(found.status.st_mode)) {
    found.descriptor = followToDescriptor(host, path);
    found.failure = host.retry(&rc_host::stat, path, &found.status);
  }
  return found;
}

} // namespace rc
