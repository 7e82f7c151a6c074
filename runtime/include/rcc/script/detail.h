// How the types of <rcc/script.h> are laid out. Internal: it changes between releases.
#pragma once

#define RCC_INLINE [[gnu::always_inline]]

namespace rcc {
class Shell;
}

namespace rcc::detail {

using Size = decltype(sizeof 0);

/// The runtime's way in to the private members.
struct Access;

/// Up to 15 bytes in place, or the address and size of more.
struct [[gnu::may_alias]] Cell {
  static constexpr Size capacity = 15;
  static constexpr int tagShift = 56;
  static constexpr Size borrowedTag = Size{0x40} << tagShift;
  static constexpr Size countedTag = Size{0x80} << tagShift;

  union {
    Size head;
    const void* address;
  };
  Size tail;
};

struct [[gnu::may_alias]] Cells {
  Cell first;
  Size count;
};

/// How many plain bytes a pattern starts and ends with, and whether only a star is between them.
struct PatternEnds {
  unsigned char start;
  unsigned char end;
  bool areAll;
};

consteval PatternEnds endsOf(const char* text, Size size) {
  constexpr Size most = 32;
  auto isPlain = [](char c) {
    return static_cast<signed char>(c) > 0 && c != '*' && c != '?' && c != '[' && c != ']';
  };
  PatternEnds ends = {};
  while (ends.start < most && isPlain(text[ends.start]))
    ++ends.start;
  while (ends.end < most && Size{ends.start} + ends.end < size &&
         isPlain(text[size - 1 - ends.end]))
    ++ends.end;
  ends.areAll = ends.start + ends.end + Size{1} == size && text[ends.start] == '*';
  return ends;
}

/// An argument of the library. It owns nothing, and the runtime reads it when the call is made.
struct Operand {
  /// It stands where a list has its count, so a literal is a list of one word. Those up to
  /// `Variable` are lists already.
  enum Kind : Size { Literal = 1, List, Pattern, Variable, Group, Wildcards };

  Cell cell;
  Kind kind;
  unsigned line;
  PatternEnds ends = {};
};

consteval Cell cellOf(const char* text) {
  const Size size = __builtin_strlen(text);
  if (size > Cell::capacity)
    return {{.address = text}, Cell::borrowedTag | size};
  Size halves[2] = {0, (Cell::capacity - size) << Cell::tagShift};
  for (Size i = 0; i < size; ++i)
    halves[i / 8] |= Size{static_cast<unsigned char>(text[i])} << (i % 8 * 8);
  return {{halves[0]}, halves[1]};
}

/// It takes copies, so that a list can live in registers.
void release(Cell first, Size count) noexcept;

/// Where a command stands: whether flag e tests it, and whether it ends its subshell.
enum Position : long { Tested = 0, Checked = 1, CheckedLast = 3 };

/// A command in two halves, between which the caller calls `function` if there is one. A debugger
/// steps into an rc function only if no code of the runtime stands in between.
class Call {
public:
  Call(const Operand& words, Position position);
  Call(const Call&) = delete;
  ~Call();
  bool finish();

  void (*function)(Shell&) = nullptr;

private:
  Cells arguments_;
  Position position_;
  unsigned line_;
  bool callerIsStrict_ = false;
};

} // namespace rcc::detail
