// rmdir [-p] DIRECTORY...
#include "runtime/text/text.h"
#include "runtime/tools/files/errand.h"
#include "runtime/tools/files/paths.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <cerrno>

namespace rc::tools {
namespace {

bool removeParents(Errand& errand, std::string_view path) {
  while (contains(withoutTrailingSlashes(path), '/')) {
    path = parentOf(path);
    const int error = errand.files.removeDirectory(std::string(path).c_str());
    if (!errand.check(
            error,
            {error == -ENOTDIR ? "failed to remove %" : "failed to remove directory %", {path}}))
      return false;
  }
  return true;
}

} // namespace

Outcome gnuRmdir(Invocation& call) {
  Options options(call, "p");
  if (!options.scan())
    return declined;
  if (options.operands().empty())
    return fail(call, 1, {"rmdir: missing operand"});
  Errand errand(call, "rmdir");
  return errand.run(options.operands(), false, [&](std::string_view path) {
    const Errand::Message failure{"failed to remove %", {path}};
    if (endsInFollowedLink(errand.files, path))
      return errand.refuse({"failed to remove %: Symbolic link not followed", {path}});
    if (struct stat status; errand.isRehearsal())
      return errand.check(errand.files.linkStatus(cString(path), status), failure);
    return errand.check(errand.files.removeDirectory(cString(path)), failure) &&
           (!options.has('p') || removeParents(errand, path));
  });
}

} // namespace rc::tools
