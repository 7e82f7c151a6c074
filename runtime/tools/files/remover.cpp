#include "runtime/tools/files/remover.h"

#include "runtime/tools/files/paths.h"

#include <unistd.h>

#include <cerrno>

namespace rc::tools {

bool Remover::check(int error, std::string_view path) {
  const bool gnu = isGnu(errand.call);
  if (forces && error != -ENOTSUP && (!gnu || error == -ENOENT || error == -ENOTDIR))
    return true;
  return errand.check(error, {gnu ? "cannot remove %" : "%", {path}});
}

bool Remover::removeEntries(const std::string& path, const std::vector<std::string>& names,
                            int depth) {
  return errand.forEach(
      names, [&](const std::string& name) { return remove(joinPath(path, name), depth + 1); });
}

bool Remover::rehearse(const std::string& path, int depth) {
  Invocation& call = errand.call;
  struct stat status;
  if (const int error = errand.files.linkStatus(path.c_str(), status))
    return error == -ENAMETOOLONG && depth > 0 ? errand.decline(path) : check(error, path);
  if (asks && !S_ISLNK(status.st_mode) && errand.files.access(path.c_str(), W_OK) != 0)
    return errand.decline(path);
  if (!S_ISDIR(status.st_mode))
    return true;
  if (!recurses)
    return !isGnu(call) || check(-EISDIR, path);
  if (depth == deepestTree || isExposed(call, status) || (depth == 0 && liesExposed(call, path)) ||
      (!call.standalone && errand.files.access(path.c_str(), R_OK | W_OK | X_OK) != 0))
    return errand.decline(path);
  std::vector<std::string> names;
  return check(errand.files.listDirectory(path.c_str(), names), path) &&
         removeEntries(path, names, depth);
}

bool Remover::remove(const std::string& path, int depth) {
  if (errand.isRehearsal())
    return rehearse(path, depth);
  Files& files = errand.files;
  const int error = files.removeFile(path.c_str());
  // Linux says EISDIR only if it has no other objection.
  struct stat status;
  if (error == 0 || error == -ENOENT || (!recurses && isGnu(errand.call)) ||
      files.linkStatus(path.c_str(), status) != 0 || !S_ISDIR(status.st_mode))
    return check(error, path);

  std::vector<std::string> names;
  const int unreadable = recurses ? files.listDirectory(path.c_str(), names) : 0;
  if (!removeEntries(path, names, depth))
    return false;
  const int stays = files.removeDirectory(path.c_str());
  return check(stays && unreadable ? unreadable : stays, path);
}

} // namespace rc::tools
