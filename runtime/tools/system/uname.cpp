// uname [-amnorsv]
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <utility>

namespace rc::tools {

Outcome gnuUname(Invocation& call) {
  // Some distributions add the processor and the platform to -a.
  Options options(call, call.standalone ? "amnorsv" : "mnorsv");
  if (!options.scan() || (!call.arguments.empty() && call.arguments.back() == "--"))
    return declined;
  if (!options.operands().empty())
    return fail(call, 1, {"uname: extra operand '", options.operands()[0], "'"});
  utsname names;
  if (const int error = call.machine().describe(names))
    return report(call, error, {"uname: cannot get system name"}) ? 1 : declined;
  const std::pair<char, const char*> fields[] = {{'s', names.sysname}, {'n', names.nodename},
                                                 {'r', names.release}, {'v', names.version},
                                                 {'m', names.machine}, {'o', "GNU/Linux"}};
  const char* separator = "";
  for (const auto& [letter, text] : fields)
    if (options.has(letter) || options.has('a') || (letter == 's' && call.arguments.empty()))
      write(call, {std::exchange(separator, " "), text});
  call.write("\n");
  return 0;
}

} // namespace rc::tools
