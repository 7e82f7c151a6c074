// A set of names that a process has in common with those that it forks.
#pragma once

#include "runtime/host/shared_memory.h"

#include <array>
#include <atomic>
#include <string_view>

namespace rc {

class SharedNames {
public:
  /// Children forked from now on share the set.
  void share();
  bool isShared() const { return hashes_ != nullptr; }
  /// Returns false if the name was there already. A set that has no room takes every name as new.
  bool insert(std::string_view name);

private:
  using Hashes = std::array<std::atomic<std::size_t>, 4096>;

  SharedMemory<Hashes> hashes_;
};

} // namespace rc
