// chmod [-R] MODE FILE...
#include "runtime/tools/files/errand.h"
#include "runtime/tools/files/mode_change.h"
#include "runtime/tools/files/paths.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <algorithm>
#include <cerrno>

namespace rc::tools {
namespace {

struct Changer {
  Errand& errand;
  const ModeChange& change;
  bool recurses;
  /// A mode that looks like an option, such as -w, is an error if the umask spoils it.
  bool mindsTheMask;
  mode_t mask = errand.files.creationMask();

  bool visit(const std::string& path, int depth) const {
    Files& files = errand.files;
    struct stat status;
    // Only the links among the operands are followed.
    const int error =
        depth == 0 ? files.status(path.c_str(), status) : files.linkStatus(path.c_str(), status);
    if (struct stat link; error == -ENOENT && files.linkStatus(path.c_str(), link) == 0)
      return errand.refuse({"cannot operate on dangling symlink %", {path}});
    if (!errand.check(error, {"cannot access %", {path}}))
      return false;
    if (S_ISLNK(status.st_mode))
      return true;

    const mode_t mode = change.applyTo(status.st_mode, mask);
    const bool descends = recurses && S_ISDIR(status.st_mode);
    if ((mindsTheMask && (mode & ~change.applyTo(status.st_mode, 0))) ||
        (descends &&
         (depth == deepestTree || (errand.isRehearsal() && isExposed(errand.call, status)))))
      return errand.decline(path);
    const bool isChanged =
        errand.isRehearsal() ||
        errand.check(files.changeMode(path.c_str(), mode), {"changing permissions of %", {path}});
    if (!descends || errand.isDeclined())
      return isChanged;
    std::vector<std::string> names;
    return errand.check(files.listDirectory(path.c_str(), names),
                        {"cannot read directory %", {path}}) &&
           errand.forEach(
               names,
               [&](const std::string& name) { return visit(joinPath(path, name), depth + 1); }) &&
           isChanged;
  }
};

} // namespace

Outcome gnuChmod(Invocation& call) {
  Words words = call.arguments;
  const auto skip = [&](std::string_view word) {
    const bool isThere = !words.empty() && words[0] == word;
    words = words.subspan(isThere);
    return isThere;
  };
  const bool recurses = skip("-R");
  const bool hasNoOptions = skip("--");
  if (words.size() < 2)
    return words.empty() || !isOption(words[0]) ? fail(call, 1, {"chmod: missing operand"})
                                                : declined;
  const Words paths = words.subspan(1);
  const std::optional change = ModeChange::parse(words[0]);
  const bool isLikeOption = !hasNoOptions && isOption(words[0]);
  if (!change || (isLikeOption && words[0][1] == '-') ||
      (!hasNoOptions && std::any_of(paths.begin(), paths.end(), isOption)))
    return declined;
  Errand errand(call, "chmod");
  const Changer changer{errand, *change, recurses, isLikeOption};
  return errand.run(paths, recurses,
                    [&](std::string_view path) { return changer.visit(std::string(path), 0); });
}

} // namespace rc::tools
