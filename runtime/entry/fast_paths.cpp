// The out-of-line copies of the fast paths. This file is also compiled to the bitcode that the LLVM
// back end inlines.
#define RC_INLINE
#include <rcc/abi.h>
