#include "driver/format/format.h"

#include "driver/files.h"

namespace rc::driver {

int formatMain(llvm::ArrayRef<const char*>) { return usageError("fmt is not available yet"); }

} // namespace rc::driver
