// The functions that carry out instructions. Native code calls them by these names.
#pragma once

#include "runtime/awk/run/value.h"

namespace rc::awk {

struct Machine;

/// One bit for each way in which two values can compare. A NaN may give none.
enum Order : std::uint8_t { unordered = 0, less = 1, equal = 2, greater = 4 };

/// Below this, `%` of whole numbers is the integers' own remainder in every dialect.
inline constexpr double largestQuickDividend = 0x1p52;

// Only our own code calls these, so they may pass classes. The names need no mangling.
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wreturn-type-c-linkage"
#endif
extern "C" {

#define OPERATION(Result, name, ...) Result rc_awk_##name(Machine& __VA_OPT__(, ) __VA_ARGS__);
#include "runtime/awk/code/operations.def"

// The slow halves of the instructions that are carried out in line.

double rc_awk_number(Machine& machine, Value& value);
bool rc_awk_truth(Machine& machine, Value value);
Order rc_awk_compare(Machine& machine, Value left, Value right);
double rc_awk_divide(Machine& machine, double dividend, double divisor);
double rc_awk_modulo(Machine& machine, double dividend, double divisor);
void rc_awk_refuel(Machine& machine);
void rc_awk_release(Machine& machine, Value text);

/// Runs a stage or a function in the evaluator, where calls use no native stack. The result is
/// retained.
Value rc_awk_evaluate(Machine& machine, int routine, Values arguments);
}
#ifdef __clang__
#pragma clang diagnostic pop
#endif

} // namespace rc::awk
