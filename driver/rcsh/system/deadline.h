#pragma once

#include <poll.h>

#include <algorithm>
#include <chrono>

namespace rc {

class Deadline {
public:
  explicit Deadline(int milliseconds)
      : end_(Clock::now() + std::chrono::milliseconds(milliseconds)) {}

  int millisecondsLeft() const {
    return std::max<long>(std::chrono::ceil<std::chrono::milliseconds>(end_ - Clock::now()).count(),
                          0);
  }
  bool hasPassed() const { return millisecondsLeft() == 0; }

  /// For what has no descriptor to wait on. Returns whether it came true in time.
  template <class Condition> bool await(Condition isMet) const {
    for (int nap = 1; !isMet(); nap = std::min(2 * nap, 32)) {
      if (hasPassed())
        return false;
      poll(nullptr, 0, nap);
    }
    return true;
  }

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point end_;
};

} // namespace rc
