#include "runtime/tools/support/arguments.h"
#include "runtime/tools/table.h"

namespace rc::tools {

Outcome gnuTrue(Invocation& call) { return asksForHelp(call.arguments) ? declined : 0; }
Outcome gnuFalse(Invocation& call) { return asksForHelp(call.arguments) ? declined : 1; }

} // namespace rc::tools
