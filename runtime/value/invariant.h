// What the runtime relies on. The sanitizer build checks it, and other builds only compile it.
#pragma once

#include <cassert>

#ifdef RC_CHECK_INVARIANTS
#define RC_INVARIANT(condition, claim) assert((condition) && (claim))
#else
#define RC_INVARIANT(condition, claim) static_cast<void>(false && (condition))
#endif
