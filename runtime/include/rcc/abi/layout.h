// The data that compiled code shares with the runtime. Internal: it changes between releases.
// It includes nothing, so that emitted C++ compiles in milliseconds and without system headers.
#pragma once

static_assert(sizeof(long) == 8 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);

namespace rc {

using Size = unsigned long;

/// An immutable string, followed by a NUL.
///
/// Up to 15 bytes are always held inline and padded with zeros, so short words are copied and
/// compared as two integers. The last byte is then 15 less the size, and doubles as the NUL.
struct Word {
  static constexpr Size inlineCapacity = 15;
  static constexpr int tagShift = 56;
  /// Tags of a word whose text is elsewhere. The rest of `tail` is then its size.
  static constexpr Size borrowedTag = Size{0x40} << tagShift;
  static constexpr Size countedTag = Size{0x80} << tagShift;
  static constexpr Size payloadMask = (Size{1} << tagShift) - 1;

  union {
    Size head;
    const char* text;
    /// See `Value`.
    const Word* words;
  };
  Size tail;

  constexpr bool isInline() const { return tail < borrowedTag; }
  constexpr bool isCounted() const { return tail >= countedTag; }
  constexpr Size size() const {
    return isInline() ? inlineCapacity - (tail >> tagShift) : tail & payloadMask;
  }
  const char* data() const { return isInline() ? reinterpret_cast<const char*>(this) : text; }
  /// The value of a word of one or two digits, or -1.
  constexpr long smallNumber() const {
    if (!isInline())
      return -1;
    Size first = (head & 0xFF) - '0';
    Size second = (head >> 8) - '0';
    if (first > 9)
      return -1;
    return head <= '9'   ? static_cast<long>(first)
           : second <= 9 ? static_cast<long>(10 * first + second)
                         : -1;
  }
  /// The count of a counted word is the last aligned one before its text.
  Size& references() const {
    char* aligned = const_cast<char*>(text) - reinterpret_cast<Size>(text) % sizeof(Size);
    return reinterpret_cast<Size*>(aligned)[-1];
  }

  /// A long `bytes` must outlive the word, and be followed by a NUL.
  static constexpr Word borrow(const char* bytes, Size size) {
    if (size > inlineCapacity)
      return {{.text = bytes}, borrowedTag | size};
    Size halves[2] = {0, (inlineCapacity - size) << tagShift};
    for (Size i = 0; i < size; ++i)
      halves[i / 8] |= Size{static_cast<unsigned char>(bytes[i])} << (i % 8 * 8);
    return {{halves[0]}, halves[1]};
  }
};

/// A list of words. It has no destructor: whoever holds it says whether it is owned.
///
/// A list of one word is that word, and the empty list holds the empty word. A longer one is a
/// slice: `word.words` is its first element, and `word.tail` has the address of the shared block
/// under the counted tag, or is zero if the elements are constant.
struct Value {
  Word word;
  Size count;

  const Word* begin() const { return count > 1 ? word.words : &word; }
  const Word* end() const { return begin() + count; }
  const Word& operator[](Size index) const { return begin()[index]; }
  /// A block starts with its count.
  Size& references() const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the address shares its field with a tag
    return count > 1 ? *reinterpret_cast<Size*>(word.tail & Word::payloadMask) : word.references();
  }
};

// Field by field, which lets the compiler keep a list in registers where a block copy would not.
[[gnu::always_inline]] inline Value fieldsOf(const Value& list) {
  return {{{list.word.head}, list.word.tail}, list.count};
}
[[gnu::always_inline]] inline void setFields(Value& to, const Value& from) {
  to.word.head = from.word.head;
  to.word.tail = from.word.tail;
  to.count = from.count;
}
[[gnu::always_inline]] inline void swapValues(Value& a, Value& b) {
  const Value first = fieldsOf(a), second = fieldsOf(b);
  setFields(a, second);
  setFields(b, first);
}

template <Size N> constexpr Word word(const char (&text)[N]) { return Word::borrow(text, N - 1); }
template <Size N> constexpr Value value(const char (&text)[N]) { return {word(text), 1}; }
template <Size N> constexpr Value value(const Word (&words)[N]) {
  return {{{.words = words}, 0}, N};
}
inline constexpr Value emptyValue = {word(""), 0};

struct Core;
using Code = void (*)(Core*);

/// What a name stands for.
struct Slot {
  Value value;
  /// While it equals `Core::stamp`, `value` may be written without telling the runtime.
  Size stamp;
  /// The function of this name, if that is compiled and may be called directly.
  Code code;
  /// How many temporaries cover the global value.
  unsigned bindings;
  bool isFunction;
  /// `code` was read under flag e.
  bool strict;
};

/// A temporary. Its value is in the slot, and the one that it hides waits here.
struct Binding {
  Slot* variable;
  Value covered;
};

/// Where a command stands, for messages.
struct Place {
  /// 0 if it is not known.
  unsigned line;
  /// An index into `Setup::files`.
  unsigned file;

  /// As one operand of `rc_at`.
  constexpr long packed() const { return __builtin_bit_cast(long, *this); }
  static constexpr Place unpacked(long operand) { return __builtin_bit_cast(Place, operand); }
};

/// Where the running code is. Whoever interrupts or abandons that code copies this whole.
struct Activation {
  /// The temporaries of the innermost compiled function. Element 0 links to the next frame.
  Value* frame;
  Size callDepth;
  Place place;
  /// The last `if` did not run its body.
  bool ifNot;
  /// The code was read under flag e.
  bool strict;
};

/// The part of the shell that inlined code touches.
struct Core : Activation {
  static constexpr Size maxCallDepth = 250000;
  static constexpr Size maxGluedParts = 15;

  /// Something must be looked at after each command: a signal, flag x, or a time slice.
  volatile int attention;
  Size stamp;
  /// A call made with the stack pointer below this needs a new segment of stack.
  const void* stackLimit;
  /// The two registers. See `Symbol::Watch`.
  Slot* status;
  Slot* arguments;
  /// The stack of temporaries, and the end of the room for it.
  Binding* nextBinding;
  Binding* endOfBindings;
  /// Where `rc_glue` joins short words.
  char glued[(maxGluedParts + 1) * sizeof(Word)];
};

/// The bits that tell a simple command where it stands.
enum CommandFlags : long { Checked = 1, LastAct = 2 };

/// In a pattern, a wildcard that was written unquoted follows this byte, which no value can hold.
inline constexpr char wildcardMark = '\0';

/// What the table of `rc_seek_sets` has for a NUL, and for each byte that is not ASCII.
inline constexpr unsigned char endOfAscii = 0x80;

enum class ToolMode : long { Auto, None, Gnu, Plan9, NineBase };

/// Which error a computed name that is not one word gives, and whether `1` means `$*(1)`.
enum class NameUse : long { Read, ReadArgument, Assign, Bind };

} // namespace rc
