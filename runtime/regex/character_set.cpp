#include "runtime/regex/character_set.h"

#include <algorithm>

namespace rc::regex {

void CharacterSet::add(char32_t first, char32_t last) {
  for (; first <= last && first < firstWide; ++first)
    narrow_[first] = true;
  if (first > last)
    return;
  // An odd number of edges before a code means that it is a member already.
  const auto low = std::ranges::lower_bound(edges_, first) - edges_.begin();
  const auto high = std::ranges::upper_bound(edges_, last + 1) - edges_.begin();
  auto gap = edges_.erase(edges_.begin() + low, edges_.begin() + high);
  if (high % 2 == 0)
    gap = edges_.insert(gap, last + 1);
  if (low % 2 == 0)
    edges_.insert(gap, first);
}

void CharacterSet::addOtherCase() {
  for (char32_t upper = 'A', lower = 'a'; upper <= 'Z'; ++upper, ++lower)
    narrow_[upper] = narrow_[lower] = narrow_[upper] || narrow_[lower];
}

void CharacterSet::invert() {
  narrow_.flip();
  if (!edges_.empty() && edges_.front() == firstWide)
    edges_.erase(edges_.begin());
  else
    edges_.insert(edges_.begin(), firstWide);
}

bool CharacterSet::hasWide(char32_t code) const {
  return (std::ranges::upper_bound(edges_, code) - edges_.begin()) % 2 == 1;
}

} // namespace rc::regex
