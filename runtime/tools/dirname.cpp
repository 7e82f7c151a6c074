#include "runtime/tools/arguments.h"
#include "runtime/tools/output.h"
#include "runtime/tools/table.h"
#include "runtime/tools/text.h"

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
