// A native stack that grows by segments, so that recursion is bounded by the call depth alone and
// a shallow script reserves no address space for it.
#pragma once

#include "runtime/value/body.h"

#include <rcc/abi.h>

namespace rc {

class Stack {
public:
  explicit Stack(Core& core) : core_(core) {}
  Stack(const Stack&) = delete;
  ~Stack();

  /// Uses the thread's own stack, which has `size` bytes, for as long as that is safe.
  void adopt(Size size);
  /// Stops trusting the thread's own stack, as when its limit has been lowered.
  void distrust();

  /// Runs `body` with room to parse, print or run a command that is nested to the limit.
  template <class Callable> void withRoom(const Callable& body) {
    if (__builtin_frame_address(0) >= core_.stackLimit)
      body();
    else
      onNewSegment(body);
  }

private:
  void onNewSegment(Body body);

  Core& core_;
  /// Kept so that a loop which calls across a segment's edge does not map one each time.
  void* spare_ = nullptr;
  Size segments_ = 0;
};

} // namespace rc
