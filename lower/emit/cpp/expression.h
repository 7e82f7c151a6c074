// Words as C++ expressions.
#pragma once

#include "lower/ir/ir.h"

namespace rc::cpp {

/// What evaluating a word may do that would show if it came in another order.
enum Effect : unsigned {
  RunsCommands = 1,
  ReadsStatus = 2,
  ReadsFolders = 4,
  // One for each message.
  FailsIfEmpty = 8,
  FailsIfUnequal = 16,
  FailsAsName = 32,
  FailsAsLocal = 64,
};

/// Whether it matters which of two sets of effects comes first.
bool conflict(unsigned first, unsigned second);

struct Expression {
  enum class Form : std::uint8_t {
    /// A variable, or a call: anything that a member's name may follow.
    Object,
    Literal,
    Concatenation,
    /// `items`, in braces.
    Braces,
  };

  static Expression object(std::string text, std::string name);
  /// A constant of the IR, whose wildcards are marked.
  static Expression constant(const ir::Words& words, bool mayBreakLines);
  static Expression list(std::vector<Expression> parts);
  static Expression concatenation(std::vector<Expression> parts, bool mayBreakLines);

  /// For a parameter of type `Words` or `Patterns`.
  std::string asArgument() const;
  /// The same, always in braces.
  std::string asBraces() const;
  /// For either side of `^`.
  std::string asOperand() const;
  /// For a member's name to follow.
  std::string asObject() const;

  /// As the subject of `~` or `switch`, which is joined anyway.
  const Expression& unjoined() const {
    return form == Form::Object && !items.empty() ? items.front() : *this;
  }

  /// Notes that `part` is written inside it.
  void absorb(const Expression& part);
  /// How joining it to `right` may fail. Then it takes the shape of the two joined.
  unsigned joinShape(const Expression& right);

  Form form = Form::Object;
  std::string text;
  /// Of `Braces` and of a `Concatenation`. An `Object` has one if it is that list joined.
  std::vector<Expression> items;
  /// The word, if it is one that is known and has no wildcards.
  std::optional<std::string> word;
  /// What to call it, should it need a variable.
  std::string name;
  bool wild = false;
  /// It names a variable for assignment.
  bool isName = false;
  bool mayBeEmpty = true;
  bool mayBeLong = true;
  unsigned effects = 0;
  /// How deep its syntax tree is.
  unsigned depth = 0;
};

} // namespace rc::cpp
