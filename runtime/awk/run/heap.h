// The strings of one run, in blocks whose sizes are powers of two.
#pragma once

#include "runtime/awk/run/value.h"

#include <cstring>
#include <memory>
#include <vector>

namespace rc::awk {

/// This many bytes may be read beyond the end of any string, and of any text that is `padded`.
inline constexpr std::size_t padding = 16;

/// Copies in whole steps, so both texts must be padded, and what follows the copy is spoiled.
inline void copyPadded(char* to, std::string_view from) {
  if (from.size() <= padding)
    std::memcpy(to, from.data(), padding);
  else
    std::memcpy(to, from.data(), from.size());
}

class Heap {
public:
  Heap();
  Heap(const Heap&) = delete;

  /// A string with one holder, whose bytes and their NUL are still to be written.
  String* allocate(std::size_t size) {
    const std::size_t index = std::bit_width((size + sizeof(String)) >> smallestShift);
    String* string = index < shelfCount ? shelves_[index].first : nullptr;
    if (string)
      shelves_[index].first = string->nextSpare;
    else
      string = carve(index);
    *string = {1, static_cast<std::uint32_t>(size), {&shelves_[index]}};
    return string;
  }

  Value make(std::string_view text, Value::Tag tag = Value::Tag::String);

  /// As `make`, for a text that is padded.
  Value slice(std::string_view text, Value::Tag tag = Value::Tag::String) {
    String* string = allocate(text.size());
    copyPadded(string->data(), text);
    string->data()[text.size()] = '\0';
    return {tag, string};
  }

private:
  static constexpr unsigned smallestShift = 5;
  static constexpr std::size_t shelfCount = 28;
  static_assert(sizeof(String) + padding <= 1 << smallestShift);

  String* carve(std::size_t index);

  Shelf shelves_[shelfCount];
  std::vector<std::unique_ptr<char[]>> chunks_;
  std::span<char> unused_;
  std::size_t nextChunk_ = 4096;
};

/// Bytes that are being put together. Its text is padded.
class Buffer {
public:
  std::string_view text() const { return {bytes_.get(), size_}; }
  std::size_t size() const { return size_; }
  void clear() { size_ = 0; }
  void dropFront(std::size_t count);

  /// Where `count` more bytes may be written, to be taken in by `grow`.
  char* room(std::size_t count) {
    if (size_ + count + padding > capacity_)
      enlarge(count);
    return bytes_.get() + size_;
  }
  void grow(std::size_t count) { size_ += count; }

  void add(char c) {
    *room(1) = c;
    ++size_;
  }
  void addPadded(std::string_view text) {
    copyPadded(room(text.size()), text);
    size_ += text.size();
  }
  void add(std::string_view text);
  void add(std::size_t count, char c);

private:
  void enlarge(std::size_t count);

  std::unique_ptr<char[]> bytes_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

} // namespace rc::awk
