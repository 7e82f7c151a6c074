#include "driver/rcsh/link/backlog.h"

namespace rc {

void Backlog::add(std::string_view output) {
  kept_ += output;
  if (kept_.size() > 2 * bound)
    trim();
}

void Backlog::trim() {
  if (kept_.size() <= bound)
    return;
  // It starts with a whole line if it can, and otherwise with a whole character.
  constexpr std::size_t longLine = 1024;
  std::size_t cut = kept_.size() - bound;
  if (std::size_t end = kept_.find('\n', cut - 1); end < cut + longLine)
    cut = end + 1;
  for (int extra = 0; extra < 3 && (kept_[cut] & 0xC0) == 0x80; ++extra)
    ++cut;
  afterDropped_.follow(std::string_view(kept_).substr(0, cut));
  kept_.erase(0, cut);
  dropped_ += cut;
}

std::string Backlog::take() && {
  trim();
  if (dropped_ == 0)
    return std::move(kept_);
  return undoAtStart_ + "[" + std::to_string(dropped_) + " bytes of output were dropped]\r\n" +
         afterDropped_.redo() + kept_;
}

} // namespace rc
