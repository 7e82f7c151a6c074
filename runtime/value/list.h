// Owned lists and the storage behind them.
#pragma once

#include <rcc/abi.h>

#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace rc {

inline std::string_view textOf(const Word& word) { return {word.data(), word.size()}; }

/// The first word, or the empty string.
inline std::string_view firstOf(const Value& list) { return textOf(*list.begin()); }

inline bool operator==(const Word& a, const Word& b) {
  return a.isInline() ? a.head == b.head && a.tail == b.tail : textOf(a) == textOf(b);
}

/// Whether one is a copy of the other, which is quicker to tell than whether their words are equal.
inline bool isSameList(const Value& a, const Value& b) {
  return a.word.head == b.word.head && a.word.tail == b.word.tail && a.count == b.count;
}

/// A `Value` that owns its words. Copies and slices share them, and cost O(1).
class List : public Value {
public:
  List() : Value(emptyValue) {}
  explicit List(std::string_view text);
  explicit List(const Word& word) : List(Value{word, 1}) {}
  List(const Value& other) { abi::rc_copy(this, &other); }
  List(const List& other) : List(static_cast<const Value&>(other)) {}
  List(List&& other) noexcept : List() { swapValues(*this, other); }
  List& operator=(List other) noexcept {
    swapValues(*this, other);
    return *this;
  }
  ~List() { abi::rc_drop(this); }

  /// Takes over what `value` owns, and leaves it empty.
  static List adopt(Value& value) {
    List list;
    swapValues(list, value);
    return list;
  }
  /// Gives up ownership.
  Value release() {
    Value value = emptyValue;
    swapValues(value, *this);
    return value;
  }
};

/// Replaces what an owning `Value` holds.
inline void store(Value& owner, List list) { swapValues(owner, list); }

List numberWord(long number);

/// Copies a list that is owned out of a block of which it uses little, so as not to keep the rest
/// alive. A list that shrinks word by word is copied each time that it falls to a quarter.
void compact(Value& list);

/// `count` elements from index `start`, which must all exist.
List slice(const Value& list, Size start, Size count);

/// Removes up to `count` elements from the front of a list that is owned.
inline void dropFront(Value& list, Size count) {
  if (count + 1 < list.count) {
    list.word.words += count;
    list.count -= count;
  } else if (count > 0) {
    store(list, count < list.count ? List(list[count]) : List());
  }
}

/// The same, for a list that may be kept.
inline void shiftWords(Value& list, Size count) {
  dropFront(list, count);
  if (list.count > 1)
    compact(list);
}

using Parts = std::span<const Value* const>;

inline Parts spanOf(abi::Views parts) {
  Size count = 0;
  while (parts[count])
    ++count;
  return {parts, count};
}

/// All the words of `parts`. The longest part grows in place if nothing else uses the room beside
/// it, which makes `x=($x y)` and `x=(y $x)` amortised O(1).
List flatten(Parts parts);

/// Appends to a list that is owned, if that takes no allocation.
bool tryAppend(Value& list, const Word& word);
bool tryPrepend(Value& list, const Word& word);

/// The elements at `positions`, if each of those is a `Word::smallNumber`.
std::optional<List> pickWords(const Value& list, const Value& positions);

/// One word made of the single words `parts`.
List glue(Parts parts);

/// The same for two that are too long to be inline together. The result is owned.
Word glueLong(Word left, Word right);

/// Stores `glue(parts)` in `owner`, unless some part is not a single word. If a part is the owner's
/// own word and nothing shares it, it grows in place, so `x=$x^y` and `x=y^$x` are amortised O(1).
bool tryGlueInto(Value& owner, Parts parts);

class ListBuilder {
public:
  void reserve(Size count) { expected_ = count; }
  void add(std::string_view text) { add(List(text)); }
  void add(const Word& word) { add(List(word)); }
  /// `word` must be one word.
  void add(List word);
  List finish() { return std::move(list_); }

private:
  List list_;
  Size expected_ = 0;
};

} // namespace rc
