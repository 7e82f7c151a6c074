// From the types of <rcc/script.h> to those of the ABI. Internal: it changes between releases.
#pragma once

#include <rcc/abi.h>
#include <rcc/script.h>

namespace rcc::detail {

static_assert(sizeof(Cell) == sizeof(rc::Word) && sizeof(Cells) == sizeof(rc::Value) &&
              Cell::capacity == rc::Word::inlineCapacity && Cell::tagShift == rc::Word::tagShift &&
              Cell::borrowedTag == rc::Word::borrowedTag &&
              Cell::countedTag == rc::Word::countedTag);

/// What a line of C++ stands for.
struct Line {
  rc::Place place;
  /// The top-level command that it is a part of, or 0 in a function.
  unsigned command;
};

/// The part of the running program that inlined code touches.
struct Context {
  static constexpr int nameBits = 6;

  /// Says that what comes next is on this line of C++.
  [[gnu::always_inline]] void at(unsigned line) {
    if (line < lineCount && (lines[line].command == 0 || lines[line].command == command))
      core->place = lines[line].place;
    else
      moveTo(line);
  }
  void moveTo(unsigned line);

  /// Remembers the names that it was given lately.
  [[gnu::always_inline]] rc::Slot* slotNamed(rc::Word name) {
    constexpr Size goldenRatio = 0x9e3779b97f4a7c15;
    Name& recent = recentNames[name.head * goldenRatio >> (64 - nameBits)];
    if (recent.text.head != name.head || recent.text.tail != name.tail) [[unlikely]]
      remember(recent, name);
    return recent.slot;
  }

  rc::Core* core = nullptr;
  /// Tells a `Variable` whether its slot is of this run.
  Size serial = 0;
  /// By line of C++. There are none if messages are to name those lines.
  const Line* lines = nullptr;
  Size lineCount = 0;
  unsigned command = 0;

private:
  struct Name {
    /// At first no word is like it.
    rc::Word text = {{0}, ~Size{0}};
    rc::Slot* slot = nullptr;
  };
  void remember(Name& recent, rc::Word name);

  Name recentNames[1 << nameBits];
};

[[gnu::visibility("hidden")]] extern constinit Context* context;

struct Access {
  [[gnu::always_inline]] static rc::Value& valueOf(const Cells& cells) {
    return reinterpret_cast<rc::Value&>(const_cast<Cells&>(cells));
  }
  [[gnu::always_inline]] static rc::Value& valueOf(const List& list) {
    return valueOf(list.cells_);
  }
  /// Takes over what the value owns.
  [[gnu::always_inline]] static List adopt(const rc::Value& value) {
    return List(Cells{{{value.word.head}, value.word.tail}, value.count});
  }

  [[gnu::always_inline]] static rc::Slot* slotOf(const Variable& variable) {
    if (variable.session_ != context->serial) [[unlikely]]
      bind(variable);
    return static_cast<rc::Slot*>(variable.slot_);
  }
  [[gnu::cold]] static void bind(const Variable& variable);
  static void bind(const Variable& variable, rc::Slot& slot);

  static void call(const Body& body) { body.call_(body.lambda_); }
  static unsigned lineOf(const Body& body) { return body.line_; }
  static const Body& bodyOf(const Stage& stage) { return stage.body_; }
  static int outputOf(const Stage& stage) { return stage.output_; }
  static int inputOf(const Stage& stage) { return stage.input_; }
};

// The slow halves of fast.h. They take copies, so that an operand's own address never escapes.
rc::Value slowList(Operand operand);
rc::Value slowConcat(Operand left, Operand right);
rc::Word slowGlue(rc::Word left, rc::Word right);
bool slowIsAmong(rc::Value subject, Operand patterns);
bool matchesLiteral(rc::Word subject, const char* pattern, Size size);
bool slowCommand(Operand words, Position position);
/// Takes the arguments.
bool runNamed(rc::Slot* name, rc::Value* arguments, Position position, unsigned line);

} // namespace rcc::detail
