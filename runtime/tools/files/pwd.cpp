#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

namespace rc::tools {

Outcome gnuPwd(Invocation& call) {
  const bool physical = call.arguments.empty()
                            ? !call.environment("POSIXLY_CORRECT")
                            : call.arguments.size() == 1 && call.arguments[0] == "-P";
  if (!physical)
    return declined;
  std::string path;
  if (call.files().workingDirectory(path) != 0)
    return fail(call, 1, {"pwd: cannot find the working directory"});
  write(call, {path, "\n"});
  return 0;
}

} // namespace rc::tools
