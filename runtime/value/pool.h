// Recycles the small blocks that words and lists go through by the million.
#pragma once

#include <cstddef>
#include <new>
#include <utility>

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
    return std::exchange(shelf.first, shelf.first->next);
  }

  void free(void* block, std::size_t size) {
    if (size > largest)
      return ::operator delete(block);
    Spare*& first = shelves_[size / granule].first;
    const std::size_t count = first ? first->count : 0;
    if (count == maxSpares)
      return ::operator delete(block);
    first = new (block) Spare{first, count + 1};
  }

private:
  struct Spare {
    Spare* next;
    /// Of this one and those after it.
    std::size_t count;
  };
  struct Shelf {
    Spare* first = nullptr;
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
