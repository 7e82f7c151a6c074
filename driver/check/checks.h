// The checks, one file each.
#pragma once

#include "driver/analysis/context.h"

namespace rc::driver {

void checkBuiltins(Context& context);
void checkIfNot(Context& context);
void checkLayout(Context& context);
void checkNames(Context& context);
void checkQuoting(Context& context);
void checkReachability(Context& context);
void checkShapes(Context& context);
void checkShCommands(Context& context);
void checkShExpansions(Context& context);
void checkStatus(Context& context);

} // namespace rc::driver
