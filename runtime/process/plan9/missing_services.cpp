#include "runtime/process/plan9/missing_services.h"

#include "runtime/process/shell.h"

namespace rc {
namespace {

/// The first two elements.
std::pair<std::string_view, std::string_view> split(std::string_view path) {
  std::string_view rest = path.substr(1);
  const std::string_view service = path.substr(0, paths::takeElement(rest).size() + 1);
  return {service, paths::takeElement(rest)};
}

} // namespace

std::string outOfScope(std::string_view service) {
  return std::string(service) + " needs Plan 9's kernel, and is not supported by --system=plan9\n";
}

/// What could not be Plan 9's is left to Linux: a folder in /srv, or a word in /proc.
bool MissingServices::serves(std::string_view path) const {
  const auto [service, entry] = split(path);
  if (service == "/proc")
    return entry.find_first_not_of("0123456789") == std::string_view::npos;
  struct stat found{};
  return service == "/net" || entry.empty() ||
         shell_.host.retry(&rc_host::stat, paths::join("/srv", entry).c_str(), &found) != 0 ||
         !S_ISDIR(found.st_mode);
}

int MissingServices::status(std::string_view path, struct stat& status) {
  // A listing of the root asks about these.
  if (!split(path).second.empty())
    return refuse(path);
  status = describeServed(path, S_IFDIR | 0555, 0);
  return 0;
}

int MissingServices::refuse(std::string_view path) {
  const std::string message = std::string(path) + ": " + outOfScope(split(path).first);
  const std::string key = std::to_string(shell_.place.line) + message;
  if (std::exchange(lastMessage_, key) != key)
    writeTo(shell_, 2, "rc: " + message);
  return -ENOSYS;
}

} // namespace rc
