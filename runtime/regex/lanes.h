// Sixteen bytes at once, in the vector types that every target has.
#pragma once

#include "runtime/regex/subject.h"

#include <bit>
#include <cstring>

namespace rc::regex {

using Lanes = unsigned char __attribute__((vector_size(16)));

inline Lanes loadLanes(const char* place) {
  Lanes lanes;
  std::memcpy(&lanes, place, sizeof lanes);
  return lanes;
}

inline Lanes inEveryLane(unsigned char byte) { return Lanes{} + byte; }

/// The first offset from `from` and below `end` that `confirms`, of those that `sifts` lets
/// through. That takes an offset and compares the next sixteen, so `end` must be at least sixteen.
template <class Sift, class Confirm>
std::size_t findInLanes(std::size_t from, std::size_t end, Sift sifts, Confirm confirms) {
  using Halves = std::uint64_t __attribute__((vector_size(16)));
  for (std::size_t next = from; next < end; next += sizeof(Lanes)) {
    const std::size_t block = std::min(next, end - sizeof(Lanes));
    const auto hits = std::bit_cast<Halves>(sifts(block));
    if ((hits[0] | hits[1]) == 0) [[likely]]
      continue;
    for (std::size_t half = 0; half < 2; ++half)
      for (std::uint64_t bits = hits[half] & 0x0101010101010101; bits != 0; bits &= bits - 1)
        if (const std::size_t at = block + 8 * half + std::countr_zero(bits) / 8;
            at >= next && confirms(at))
          return at;
  }
  return nowhere;
}

} // namespace rc::regex
