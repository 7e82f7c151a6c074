// rm [-f] [-r] FILE...      GNU's also takes -R.
#include "runtime/tools/files/paths.h"
#include "runtime/tools/files/remover.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

namespace rc::tools {
namespace {

/// Whether `path` exists, and is the root or ends in a dot.
bool isProtected(Files& files, const std::string& path) {
  struct stat root, status;
  return files.linkStatus(path.c_str(), status) == 0 &&
         (isNameless(path) || (files.status("/", root) == 0 && isSameFile(root, status)));
}

} // namespace

Outcome rm(Invocation& call) {
  const bool gnu = isGnu(call);
  Options options(call, gnu ? "frR" : "fr");
  if (!options.scan())
    return declined;
  Errand errand(call, "rm");
  Remover remover{errand, options.has('f'), options.has('r') || options.has('R')};
  if (options.operands().empty() && gnu && !remover.forces)
    return discardsErrors(call) ? 1 : fail(call, 1, {"rm: missing operand"});
  remover.asks = gnu && !remover.forces && call.isTerminal(0);
  return errand.run(options.operands(), remover.recurses || remover.asks, [&](auto operand) {
    const std::string path(operand);
    if (remover.recurses && isProtected(errand.files, path))
      return errand.refuse({"refusing to remove %", {path}});
    return endsInFollowedLink(errand.files, path) ? errand.decline(path) : remover.remove(path);
  });
}

} // namespace rc::tools
