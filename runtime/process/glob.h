#pragma once

#include "runtime/value/list.h"

namespace rc {

struct Shell;

/// Replaces each pattern by the sorted file names that match it, or by its own text if none does.
List expandGlobs(Shell& shell, const Value& words);

} // namespace rc
