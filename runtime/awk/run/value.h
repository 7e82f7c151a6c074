// A value is eight bytes: a double, or a NaN that holds a tag and a pointer.
//
// So arithmetic need not look at its operands: only a result that is a NaN calls for a second look.
// Values are copied freely. Whoever stores one says so with `retain`, and ends that with `release`.
// A run's strings all go with its heap, so an exception loses nothing.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

namespace rc::awk {

class Array;
struct Pattern;
struct Shelf;

/// The header of a block whose bytes follow it, with a NUL after them. Only the sole holder of a
/// string may change it.
struct String {
  std::uint32_t holders;
  std::uint32_t size;
  union {
    Shelf* shelf;
    /// While it is on the shelf.
    String* nextSpare;
  };

  char* data() { return reinterpret_cast<char*>(this + 1); }
  std::string_view text() { return {data(), size}; }
};

/// The spare blocks of one size.
struct Shelf {
  String* first = nullptr;
  /// The longest text that one can hold.
  std::size_t capacity = 0;
};

class Value {
public:
  /// All are above the NaNs that arithmetic makes.
  enum class Tag : std::uint16_t {
    /// Both 0 and the empty string.
    Unset = 0xFFF9,
    Array,
    Pattern,
    /// Marks a slot that holds no value.
    Absent,
    String = 0xFFFE,
    /// A string from outside the program, which is also a number if it looks like one.
    Input,
  };

  static constexpr unsigned tagShift = 48;
  static constexpr std::uint64_t pointerMask = (std::uint64_t{1} << tagShift) - 1;
  static constexpr std::uint64_t bitsOf(Tag tag) {
    return static_cast<std::uint64_t>(tag) << tagShift;
  }

  constexpr Value() = default;
  constexpr explicit Value(double number) : bits_(std::bit_cast<std::uint64_t>(number)) {}
  constexpr explicit Value(Tag tag) : bits_(bitsOf(tag)) {}
  Value(Tag tag, const void* pointer)
      : bits_(bitsOf(tag) | reinterpret_cast<std::uintptr_t>(pointer)) {}

  bool isNumber() const { return bits_ < bitsOf(Tag::Unset); }
  /// A `String` or an `Input`.
  bool isText() const { return bits_ >= bitsOf(Tag::String); }
  bool is(Tag tag) const { return bits_ >> tagShift == static_cast<std::uint16_t>(tag); }

  /// A NaN if it is not a number.
  double number() const { return std::bit_cast<double>(bits_); }
  String* string() const { return pointer<String>(); }
  std::string_view text() const { return string()->text(); }
  Array& array() const { return *pointer<Array>(); }
  const Pattern& pattern() const { return *pointer<const Pattern>(); }
  std::uint64_t bits() const { return bits_; }

  bool operator==(const Value&) const = default;

private:
  template <class T> T* pointer() const {
    return reinterpret_cast<T*>(bits_ & pointerMask); // NOLINT(performance-no-int-to-ptr)
  }

  std::uint64_t bits_ = bitsOf(Tag::Unset);
};

inline constexpr Value absent(Value::Tag::Absent);

inline Value retain(Value value) {
  if (value.isText())
    ++value.string()->holders;
  return value;
}

inline void release(Value value) {
  if (!value.isText())
    return;
  if (String* string = value.string(); --string->holders == 0) {
    Shelf* shelf = string->shelf;
    string->nextSpare = shelf->first;
    shelf->first = string;
  }
}

/// Stores a value that is already retained.
inline void store(Value& slot, Value value) {
  const Value old = slot;
  slot = value;
  release(old);
}

/// Holds a value that is already retained, until the end of a scope.
class Held {
public:
  explicit Held(Value value = {}) : value_(value) {}
  Held(const Held&) = delete;
  ~Held() { release(value_); }

  void operator=(Value value) { store(value_, value); }
  Value operator*() const { return value_; }
  const Value* operator->() const { return &value_; }

private:
  Value value_;
};

/// A list of operands. They are borrowed, but the list itself may be overwritten.
using Values = std::span<Value>;

} // namespace rc::awk
