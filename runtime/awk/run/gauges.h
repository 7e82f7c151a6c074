// The part of a machine that native code reads and writes in place.
#pragma once

#include <cstdint>

namespace rc::awk {

struct Gauges {
  /// The line to blame for an error.
  std::uint32_t line = 0;
  /// Steps until the next poll.
  std::int32_t fuel = 0;
  /// A function that finds itself below this hands its call to the evaluator.
  std::uintptr_t stackLimit = 0;
};

} // namespace rc::awk
