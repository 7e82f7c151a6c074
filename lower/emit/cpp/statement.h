// Commands as C++ statements. A statement keeps its parts until its neighbours are known, since
// what follows may make a condition of it, or give it an `else`.
#pragma once

#include "lower/emit/cpp/draft.h"

#include <optional>

namespace rc::cpp {

/// An expression that runs a command, and is true if that leaves `$status` true.
struct Test {
  /// A `Status`, whose `!` is rc's, or a `bool`.
  enum class Kind : std::uint8_t { Status, And, Or };

  /// True if the command fails, with no change to `$status`.
  std::string failure() const { return opposite.empty() ? "!bool(" + text + ")" : opposite; }
  Test join(Kind how, const Test& right) const;

  std::string text;
  std::string opposite;
  Kind kind = Kind::Status;
  unsigned commands = 1;
};

/// Statements that have been written out.
struct Lines {
  std::string text;
  /// It is one plain statement, and needs no braces.
  bool bare = false;
};

struct Statement {
  enum class Kind : std::uint8_t {
    /// `text`, and then a semicolon.
    Expression,
    /// The same, for a command that a `Scope` could run.
    Run,
    /// The same, for a call on the `Scope` that is open.
    Step,
    /// A `Scope`, with its steps and what it covers in `inner`.
    Scoped,
    /// `arms`, and then `otherwise`.
    Choice,
    /// `text` is whole lines.
    Compound,
  };

  struct Arm {
    /// The lines that its condition needs first.
    std::string before;
    std::string comments;
    std::string condition;
    Lines body;
  };

  Kind kind = Kind::Expression;
  std::string text;
  std::optional<Test> test;
  std::string comments;
  /// Lines that must run first, such as those that name its words.
  std::string before;
  /// It is sure to run signal handlers.
  bool polls = false;

  /// Of a `Run` or `Step`: the member that it calls, with arguments, and where that stands.
  std::string call;
  std::string testingCall;
  std::string failingCall;
  Where where;

  std::vector<Statement> inner;

  std::vector<Arm> arms;
  std::optional<Lines> otherwise;
  /// An `if not` may continue it.
  bool endsInIf = false;
  /// The variable of its own that its conditions read.
  std::string subject;
};

using Statements = std::vector<Statement>;

/// Moves code into a new function, with `subject` as a parameter if given, and gives the call.
using Outliner = llvm::function_ref<std::string(const std::string& code, llvm::StringRef subject)>;

/// As all that a pair of braces holds.
Lines write(const Statements& statements, Outliner outline);
/// As the start of that.
std::string writeLeading(const Statements& statements, Outliner outline);
/// What follows `if (...)`, `for (...)` or `else`.
std::string asBody(const Lines& lines, bool braces = false);

} // namespace rc::cpp
