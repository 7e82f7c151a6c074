#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <cerrno>

namespace rc::tools {

Outcome gnuRm(Invocation& call) {
  Options options(call, "f");
  if (!options.scan())
    return declined;
  const bool force = options.has('f');
  const Words names = options.operands();
  if (names.empty())
    return force ? 0 : discardsErrors(call) ? 1 : fail(call, 1, {"rm: missing operand"});
  if (!force && call.isTerminal(0))
    return declined; // It may have questions to ask.
  for (const std::string_view name : call.standalone ? Words() : names) {
    struct stat status;
    const int error = call.files().linkStatus(cString(name), status);
    const bool exact = error == 0 ? S_ISREG(status.st_mode) || S_ISLNK(status.st_mode)
                                  : error == -ENOENT && (force || discardsErrors(call));
    if (!exact)
      return declined;
  }
  int code = 0;
  for (const std::string_view name : names) {
    const int error = call.files().removeFile(cString(name));
    if (error == 0 || (force && (error == -ENOENT || error == -ENOTDIR)))
      continue;
    if (!report(call, error, {"rm: cannot remove '", name, "'"}))
      return declined;
    code = 1;
  }
  return code;
}

} // namespace rc::tools
