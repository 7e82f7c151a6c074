#include "runtime/host/shared_names.h"

namespace rc {

void SharedNames::share() {
  if (!hashes_)
    hashes_ = mapShared<Hashes>();
}

bool SharedNames::insert(std::string_view name) {
  share();
  // Zero marks a free place.
  const std::size_t hash = std::hash<std::string_view>()(name) | 1;
  for (std::size_t i = 0; hashes_ && i < hashes_->size(); ++i) {
    std::size_t found = 0;
    if ((*hashes_)[i].compare_exchange_strong(found, hash) || found == hash)
      return found == 0;
  }
  return true;
}

} // namespace rc
