#include "runtime/tools/files/paths.h"

#include "runtime/text/text.h"
#include "runtime/tools/support/output.h"

#include <cerrno>
#include <set>

namespace rc::tools {

std::string joinPath(std::string_view directory, std::string_view name) {
  return std::string(directory).append(directory.ends_with('/') ? "" : "/").append(name);
}

std::string_view lastComponent(std::string_view path) {
  path = withoutTrailingSlashes(path);
  return path.substr(path.rfind('/') + 1);
}

bool isNameless(std::string_view path) {
  const std::string_view name = lastComponent(path);
  return !path.empty() && (name.empty() || name == "." || name == "..");
}

bool endsInFollowedLink(Files& files, std::string_view path) {
  struct stat status;
  return path.ends_with('/') &&
         files.linkStatus(std::string(withoutTrailingSlashes(path)).c_str(), status) == 0 &&
         S_ISLNK(status.st_mode);
}

bool isExposed(Invocation& call, const struct stat& directory) {
  if (call.standalone)
    return false;
  const uid_t user = call.machine().user();
  if (directory.st_uid != user && directory.st_uid != 0)
    return true;
  // Many systems give each user a group of their own, with the same number, and a umask of 002.
  const bool isOwnGroup = directory.st_gid == user && call.machine().group() == user;
  return !(directory.st_mode & S_ISVTX) &&
         (directory.st_mode & (isOwnGroup ? S_IWOTH : S_IWOTH | S_IWGRP));
}

bool liesExposed(Invocation& call, std::string_view path) {
  struct stat parent;
  return call.files().status(std::string(parentOf(path)).c_str(), parent) == 0 &&
         isExposed(call, parent);
}

std::optional<Outcome> planTransfers(Invocation& call, std::string_view tool, Words operands,
                                     Destination kind, std::vector<Transfer>& transfers) {
  if (operands.size() < 2)
    return fail(call, 1, {tool, ": missing file operand"});
  const Words sources = operands.first(operands.size() - 1);
  const std::string_view target = operands.back();
  struct stat status;
  const int error = kind == Destination::IsFile ? -ENOTDIR
                    : kind == Destination::MayBeDirectory
                        ? call.files().status(cString(target), status)
                        : call.files().linkStatus(cString(target), status);
  if (error == -ENOTSUP ||
      (error != 0 && error != -ENOENT && error != -ENOTDIR && !call.standalone))
    return declined;
  if (error != 0 || !S_ISDIR(status.st_mode)) {
    if (sources.size() > 1)
      return fail(call, 1, {tool, ": target '", target, "' is not a directory"});
    transfers.push_back({std::string(sources[0]), std::string(target)});
    return std::nullopt;
  }
  std::set<std::string_view> names;
  for (const std::string_view source : sources) {
    // The real programs take care that one source does not overwrite another.
    const std::string_view name = lastComponent(source);
    if (name.empty() || name == ".." || !names.insert(name).second)
      return declined;
    transfers.push_back({std::string(source), joinPath(target, name)});
  }
  return std::nullopt;
}

int randomise(Invocation& call, std::span<char> name) {
  constexpr std::string_view alphabet =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  // Four bytes for each letter leave no bias to speak of.
  std::vector<std::uint32_t> numbers(name.size());
  const int error = call.machine().fillRandomly(
      {reinterpret_cast<unsigned char*>(numbers.data()), numbers.size() * sizeof numbers[0]});
  for (std::size_t index = 0; index < name.size(); ++index)
    name[index] = alphabet[numbers[index] % alphabet.size()];
  return error;
}

} // namespace rc::tools
