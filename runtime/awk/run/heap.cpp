#include "runtime/awk/run/heap.h"

#include "runtime/awk/error.h"

#include <algorithm>

namespace rc::awk {

Heap::Heap() {
  for (std::size_t index = 0; index < shelfCount; ++index)
    shelves_[index].capacity = (std::size_t{1} << (index + smallestShift)) - sizeof(String) - 1;
}

String* Heap::carve(std::size_t index) {
  if (index >= shelfCount)
    throw Error{Error::Kind::Exhaustion, 0, "string is too long"};
  const std::size_t size = std::size_t{1} << (index + smallestShift);
  const auto newChunk = [&](std::size_t bytes) {
    return chunks_.emplace_back(std::make_unique_for_overwrite<char[]>(bytes + padding)).get();
  };
  if (size >= nextChunk_)
    return reinterpret_cast<String*>(newChunk(size));
  if (size > unused_.size()) {
    unused_ = {newChunk(nextChunk_), nextChunk_};
    nextChunk_ = std::min<std::size_t>(nextChunk_ * 2, 1 << 20);
  }
  char* block = unused_.data();
  unused_ = unused_.subspan(size);
  return reinterpret_cast<String*>(block);
}

Value Heap::make(std::string_view text, Value::Tag tag) {
  String* string = allocate(text.size());
  *std::ranges::copy(text, string->data()).out = '\0';
  return {tag, string};
}

void Buffer::enlarge(std::size_t count) {
  const std::size_t capacity = std::max({size_ + count + padding, capacity_ * 2, std::size_t{512}});
  auto bytes = std::make_unique_for_overwrite<char[]>(capacity);
  std::ranges::copy(text(), bytes.get());
  bytes_ = std::move(bytes);
  capacity_ = capacity;
}

void Buffer::dropFront(std::size_t count) {
  if (count > 0)
    std::memmove(bytes_.get(), bytes_.get() + count, size_ -= count);
}

void Buffer::add(std::string_view text) {
  std::ranges::copy(text, room(text.size()));
  size_ += text.size();
}

void Buffer::add(std::size_t count, char c) {
  std::memset(room(count), c, count);
  size_ += count;
}

} // namespace rc::awk
