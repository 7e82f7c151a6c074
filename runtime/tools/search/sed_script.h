// A parsed sed script.
#pragma once

#include "runtime/regex/libc_regex.h"

namespace rc::tools::sed {

struct Address {
  enum class Kind : std::uint8_t { None, Line, Last, Match };

  Kind kind = Kind::None;
  std::int64_t line = 0;
  std::shared_ptr<const Regex> regex;
};

struct Substitution {
  /// Literal text, and then the text of a group if that is not negative.
  struct Piece {
    std::string text;
    int group = -1;
  };

  std::shared_ptr<const Regex> regex;
  std::vector<Piece> replacement;
  std::int64_t occurrence = 1;
  bool global = false;
  bool prints = false;
  bool usesGroups = false;
};

struct Command {
  Address first;
  Address last;
  bool negated = false;
  char name = '\0';
  /// Where `b` and `t` go, and where `{` goes if it is not selected.
  std::size_t target = 0;
  /// The label of `:`, `b` and `t`, or the image of each byte under `y`.
  std::string text;
  /// The exit code of `q`.
  int code = 0;
  Substitution substitution;
};

struct Script {
  /// Null if the script is faulty or has a form that we lack.
  static std::shared_ptr<const Script> cached(std::string_view text, Syntax syntax);

  std::vector<Command> commands;
  /// The most that any of its expressions asks of the locale and the input.
  Traits traits;
  bool quits = false;
};

} // namespace rc::tools::sed
