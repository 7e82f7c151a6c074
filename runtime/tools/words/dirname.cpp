#include "runtime/text/text.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

namespace rc::tools {

Outcome gnuDirname(Invocation& call) {
  Options options(call, "");
  if (!options.scan())
    return declined;
  if (options.operands().empty())
    return fail(call, 1, {"dirname: missing operand"});
  for (const std::string_view path : options.operands())
    write(call, {parentOf(path), "\n"});
  return 0;
}

} // namespace rc::tools
