// Memory that a process has in common with those that it forks later.
#pragma once

#include <sys/mman.h>

#include <memory>

namespace rc {

struct Unmapper {
  std::size_t size;
  void operator()(void* pages) const { munmap(pages, size); }
};

template <class T> using SharedMemory = std::unique_ptr<T, Unmapper>;

/// A `T` made of zeros, or null if there is no room. A page costs nothing until it is touched.
template <class T> SharedMemory<T> mapShared() {
  void* pages = mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE,
                     MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return {pages == MAP_FAILED ? nullptr : static_cast<T*>(pages), {sizeof(T)}};
}

/// A flag that a child can raise for its parent to see. It needs no page until it is shared.
class SharedFlag {
public:
  /// For just before the fork. False if there is no room.
  bool share() { return (shared_ = mapShared<bool>()) != nullptr; }
  void raise() { (shared_ ? *shared_ : own_) = true; }
  bool isRaised() const { return own_ || (shared_ && *shared_); }

private:
  bool own_ = false;
  SharedMemory<bool> shared_;
};

} // namespace rc
