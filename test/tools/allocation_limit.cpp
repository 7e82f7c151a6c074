// A few sed commands can double a line for ever without writing it. This stops them.

#include "test/tools/memory_invocation.h"

#include <cstdlib>

void* operator new(std::size_t size) {
  if (size > rc::tools::testing::allocationLimit)
    throw rc::tools::testing::Interrupted();
  return std::malloc(size);
}

void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return std::malloc(size); }
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::free(block); }
