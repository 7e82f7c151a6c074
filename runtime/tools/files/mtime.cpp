#include "runtime/text/text.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/support/plan9_file.h"
#include "runtime/tools/table.h"

namespace rc::tools {

Outcome plan9Mtime(Invocation& call) {
  Options options(call, "");
  if (!options.scan())
    return fail(call, 1, {"usage: mtime file..."});
  // 9base's copy lets the end of its format through.
  const std::string_view separator = call.dialect == Dialect::NineBase ? "d " : " ";
  int code = 0;
  for (const std::string_view name : options.operands()) {
    Plan9File file;
    if (const int error = describePlan9File(call, cString(name), file)) {
      if (!report(call, error, {"stat ", name}))
        return declined;
      code = 1;
      continue;
    }
    if ((file.modified < 0 || file.modified > INT32_MAX) && !call.standalone && call.mayDecline())
      return declined;
    writeNumber(call, file.modified, 11);
    write(call, {separator, name, "\n"});
  }
  return code;
}

} // namespace rc::tools
