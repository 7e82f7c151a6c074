// The runtime's side of <rcc/script.h>: the program that is running, and the way from the header's
// types to the runtime's own.
#pragma once

#include "runtime/entry/script/literal_pattern.h"
#include "runtime/process/shell.h"

#include <rcc/script.h>

#include <algorithm>
#include <bit>

namespace rc::script {

using rcc::detail::Operand;

/// What a line of C++ stands for.
struct Line {
  Place place;
  /// The top-level command that it is a part of, or 0 in a function.
  unsigned command;
};

struct Session {
  /// Says that what comes next is on this line of C++.
  void at(unsigned line) {
    if (line >= lines.size())
      return atUnlisted(line);
    shell->place = lines[line].place;
    if (const unsigned next = lines[line].command; next != 0 && next != command)
      beginCommand(next);
  }
  /// A script that ran meanwhile has begun commands of its own.
  void returnTo(unsigned line) {
    if (!lines.empty())
      if (const unsigned own = lines[std::min<Size>(line, lines.size() - 1)].command)
        command = own;
  }

  /// Remembers the names that it was given lately.
  Symbol& symbolNamed(const Word& name) {
    constexpr Size goldenRatio = 0x9e3779b97f4a7c15;
    auto& [known, symbol] = recentNames[name.head * goldenRatio >> (64 - nameBits)];
    if (!symbol || known.head != name.head || known.tail != name.tail) {
      symbol = &shell->symbols[textOf(name)];
      known = Word::borrow(symbol->name.data(), symbol->name.size());
    }
    return *symbol;
  }

  static constexpr int nameBits = 6;

  Shell* shell = nullptr;
  /// Tells a `Variable` whether its symbol is of this session.
  Size serial = 0;
  /// By line of C++. Empty if messages are to name those lines.
  std::vector<Line> lines;
  unsigned command = 0;
  /// The program calls `Shell::at` and `Shell::readLine` itself.
  bool placesItself = false;
  /// The running code is in a condition or a backquote.
  bool spared = false;
  /// The innermost subshell is a job, whose last act flag e spares.
  bool inJob = false;
  std::vector<std::pair<rcc::Function*, const char*>> sources;
  Size lastSource = 0;
  const Symbol* shift = nullptr;
  std::pair<Word, Symbol*> recentNames[1 << nameBits] = {};
  LiteralPatterns patterns;

private:
  void atUnlisted(unsigned line);
  void beginCommand(unsigned next);
};

extern constinit Session* session;

inline Shell& shell() { return *session->shell; }

/// The header's `Shell` has no members, and its address is that of the `Core`.
inline Code codeOf(rcc::Function& function) { return std::bit_cast<Code>(&function); }

} // namespace rc::script

struct rcc::detail::Access {
  static_assert(sizeof(Cell) == sizeof(rc::Word) && sizeof(Cells) == sizeof(rc::Value) &&
                Cell::capacity == rc::Word::inlineCapacity &&
                Cell::tagShift == rc::Word::tagShift &&
                Cell::borrowedTag == rc::Word::borrowedTag &&
                Cell::countedTag == rc::Word::countedTag);

  static rc::Value& valueOf(Cells& cells) { return reinterpret_cast<rc::Value&>(cells); }
  static rc::Value& valueOf(List& list) { return valueOf(list.cells_); }
  static const rc::Value& valueOf(const List& list) { return valueOf(const_cast<List&>(list)); }
  static Cells cellsOf(rc::List list) {
    const rc::Value value = list.release();
    return {{{value.word.head}, value.word.tail}, value.count};
  }
  static List adopt(const Cells& cells) { return List(cells); }
  static List publish(rc::List list) { return adopt(cellsOf(std::move(list))); }

  static rc::Symbol& symbolOf(const Variable& variable) {
    if (variable.session_ != rc::script::session->serial) [[unlikely]]
      bind(variable);
    return *static_cast<rc::Symbol*>(variable.symbol_);
  }
  [[gnu::cold]] static void bind(const Variable& variable);
  static void bind(const Variable& variable, rc::Symbol& symbol);

  static void call(const Body& body) { body.call_(body.lambda_); }
  static unsigned lineOf(const Body& body) { return body.line_; }
  static const Body& bodyOf(const Stage& stage) { return stage.body_; }
  static int outputOf(const Stage& stage) { return stage.output_; }
  static int inputOf(const Stage& stage) { return stage.input_; }
};

namespace rc::script {

using rcc::detail::Access;

inline std::span<const Operand> membersOf(const Operand& group) {
  return {static_cast<const Operand*>(group.cell.address), group.cell.tail};
}

/// The words of an operand if they are in a list already, and otherwise null.
[[gnu::always_inline]] inline const Value* existing(const Operand& operand) {
  if (operand.kind == Operand::Variable)
    return &Access::symbolOf(*static_cast<const rcc::Variable*>(operand.cell.address)).value;
  if (operand.kind == Operand::Literal)
    return reinterpret_cast<const Value*>(&operand);
  return operand.kind <= Operand::Pattern ? static_cast<const Value*>(operand.cell.address)
                                          : nullptr;
}

List listOf(std::span<const Operand> operands);
/// The words of an operand that has no `existing` list.
List build(const Operand& operand);

[[gnu::always_inline]] inline List listOf(const Operand& operand) {
  const Value* value = existing(operand);
  return value ? List(*value) : build(operand);
}

/// Whether the words of `subject`, joined, match any of the patterns.
bool isAmong(const Value& subject, const Operand& patterns);

} // namespace rc::script
