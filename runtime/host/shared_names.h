// A set of names that a process has in common with those that it forks.
#pragma once

#include <atomic>
#include <string_view>

namespace rc {

class SharedNames {
public:
  SharedNames() = default;
  SharedNames(const SharedNames&) = delete;
  ~SharedNames();

  /// Children forked from now on share the set.
  void share();
  bool isShared() const { return hashes_ != nullptr; }
  /// Returns false if the name was there already. A set that has no room takes every name as new.
  bool insert(std::string_view name);

private:
  using Hash = std::atomic<std::size_t>;
  static constexpr std::size_t capacity = 4096;

  Hash* hashes_ = nullptr;
};

} // namespace rc
