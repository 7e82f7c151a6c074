// The out-of-line copies of the members that --backend=cpp inlines.
#define RCC_FAST
#include <rcc/script/fast.h>
