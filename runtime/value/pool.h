// Recycles the small blocks that words and lists go through by the million.
#pragma once

#include <cstddef>
#include <new>

namespace rc {

class Pool {
public:
  static constexpr std::size_t granule = 32;

  static constexpr std::size_t roundUp(std::size_t size) {
    return (size + granule - 1) / granule * granule;
  }

  /// `size` is a multiple of `granule`.
  void* allocate(std::size_t size) {
    if (size > largest || !shelves_[size / granule].first)
      return ::operator new(size);
    Shelf& shelf = shelves_[size / granule];
    Spare* spare = shelf.first;
    shelf.first = spare->next;
    --shelf.count;
    return spare;
  }

  void free(void* block, std::size_t size) {
    if (size > largest || shelves_[size / granule].count == maxSpares)
      return ::operator delete(block);
    Shelf& shelf = shelves_[size / granule];
    shelf.first = new (block) Spare{shelf.first};
    ++shelf.count;
  }

private:
  struct Spare {
    Spare* next;
  };
  struct Shelf {
    Spare* first = nullptr;
    std::size_t count = 0;
  };

  static constexpr std::size_t largest = 1024;
#ifdef RC_SANITIZE
  // Recycling would hide a use after free.
  static constexpr std::size_t maxSpares = 0;
#else
  static constexpr std::size_t maxSpares = 32;
#endif

  Shelf shelves_[largest / granule + 1];
};

} // namespace rc
