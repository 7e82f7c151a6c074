// Descriptors that rcsh keeps open while commands run, and that those must neither hold nor close.
#pragma once

#include <span>
#include <utility>

namespace rc {

class PrivateFd {
public:
  PrivateFd() = default;
  /// Takes over `fd`, and moves it above the numbers that scripts use.
  explicit PrivateFd(int fd);
  PrivateFd(PrivateFd&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  PrivateFd& operator=(PrivateFd other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~PrivateFd();

  int get() const { return fd_; }

  /// In ascending order.
  static std::span<const int> all();
  /// For the child of a fork. While it held a link, the far end would not see the shell go.
  static void closeAll();

private:
  int fd_ = -1;
};

} // namespace rc
