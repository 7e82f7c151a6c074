// An associative array that remembers the order of its elements.
#pragma once

#include "runtime/awk/run/value.h"

#include <vector>

namespace rc::awk {

/// A key is a `String`, or a number in place of the digits of a small whole one: see `isIndex`.
///
/// The elements are in a vector, in order of insertion. Keys that are dense numbers lead to them
/// through a plain table, and all others through a hash table.
class Array {
public:
  /// Whether a subscript is its own key.
  static bool isIndex(Value subscript) {
    const double number = subscript.number();
    return number >= 0 && number < 1e9 && Value(static_cast<std::int32_t>(number)) == subscript;
  }
  /// The key for a subscript that is text. It borrows that.
  static Value keyOf(Value text);

  explicit Array(bool hasPlan9Order) : hasPlan9Order_(hasPlan9Order) { clear(); }

  std::size_t size() const { return size_; }
  /// Changes whenever an element is added.
  std::uint64_t version() const { return version_; }

  /// Null if there is none. Valid until the next change.
  Value* find(Value key) {
    if (!isDense(key))
      return findHashed(key);
    const std::uint32_t place = dense_[static_cast<std::uint32_t>(key.number())];
    return place ? &elements_[place - 1].value : nullptr;
  }

  /// Makes the element if need be.
  Value& operator[](Value key) {
    Value* value = find(key);
    return value ? *value : add(key);
  }

  void erase(Value key);
  void clear();
  /// Replaces the contents with `values`, which are already retained, under the keys 1 and up.
  void assign(std::span<const Value> values);

  /// The keys in the order of `for (k in a)`, each retained.
  std::vector<Value> keys() const;

private:
  /// The key is absent once it has been erased.
  struct Element {
    Value key;
    Value value;
  };
  /// A place is one more than an index in `elements_`. Zero stands for none.
  struct Slot {
    std::uint32_t hash;
    std::uint32_t place;
  };

  /// A key that is text is a NaN, and so is not less.
  bool isDense(Value key) const { return key.number() < denseLimit_; }
  Slot& slotFor(Value key, std::uint32_t hash);
  Value* findHashed(Value key);
  Value& add(Value key);
  void enter(Value key, std::uint32_t place);
  void growHashTable();
  void reindex(std::size_t denseSize);

  std::vector<Element> elements_;
  std::vector<std::uint32_t> dense_;
  double denseLimit_ = 0;
  std::vector<Slot> slots_;
  /// Erased elements keep their slots until the next `reindex`.
  std::size_t usedSlots_ = 0;
  std::size_t size_ = 0;
  std::uint64_t version_ = 0;
  bool hasPlan9Order_;
  /// The size that Plan 9's table would have.
  std::size_t buckets_ = 0;
};

} // namespace rc::awk
