// The latest output of a shell that nobody is watching.
#pragma once

#include "driver/rcsh/link/display_modes.h"

#include <cstdint>

namespace rc {

class Backlog {
public:
  static constexpr std::size_t bound = 64 << 10;

  /// `modes` are those that the output so far has set.
  explicit Backlog(const DisplayModes& modes) : undoAtStart_(modes.undo()), afterDropped_(modes) {}

  void add(std::string_view output);
  /// If some was dropped, this says how much, and sets the modes that the lost part would have.
  std::string take() &&;

private:
  void trim();

  std::string undoAtStart_;
  DisplayModes afterDropped_;
  std::uint64_t dropped_ = 0;
  std::string kept_;
};

} // namespace rc
