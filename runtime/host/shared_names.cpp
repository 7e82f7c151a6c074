#include "runtime/host/shared_names.h"

#include <sys/mman.h>

namespace rc {

SharedNames::~SharedNames() {
  if (hashes_)
    munmap(hashes_, capacity * sizeof(Hash));
}

void SharedNames::share() {
  if (hashes_)
    return;
  void* memory = mmap(nullptr, capacity * sizeof(Hash), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  hashes_ = memory == MAP_FAILED ? nullptr : static_cast<Hash*>(memory);
}

bool SharedNames::insert(std::string_view name) {
  share();
  // Zero marks a free place.
  const std::size_t hash = std::hash<std::string_view>()(name) | 1;
  for (std::size_t i = 0; hashes_ && i < capacity; ++i) {
    std::size_t found = 0;
    if (hashes_[i].compare_exchange_strong(found, hash) || found == hash)
      return found == 0;
  }
  return true;
}

} // namespace rc
