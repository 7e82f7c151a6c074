// This is a file of its own, so that the linker leaves it out when the compiler has made a table.
#include "runtime/awk/native.h"

namespace rc::awk {

const Native rc_awk_natives[1] = {};

} // namespace rc::awk
