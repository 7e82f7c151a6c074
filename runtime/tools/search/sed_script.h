// A parsed sed script.
#pragma once

#include "runtime/regex/regex.h"

#include <optional>
#include <string>
#include <vector>

namespace rc::tools::sed {

struct Address {
  enum class Kind : std::uint8_t { None, Line, Last, Match };

  Kind kind = Kind::None;
  std::int64_t line = 0;
  std::shared_ptr<const regex::Regex> regex;
};

struct Substitution {
  /// Literal text, and then the text of a group if that is not negative.
  struct Piece {
    std::string text;
    int group = -1;
  };

  std::shared_ptr<const regex::Regex> regex;
  std::vector<Piece> replacement;
  std::int64_t occurrence = 1;
  bool global = false;
  bool prints = false;
  /// The highest group that the replacement uses.
  int lastGroup = 0;
};

struct Command {
  Address first;
  Address last;
  bool negated = false;
  char name = '\0';
  /// Where `b` and `t` go, and where `{` goes if it is not selected.
  std::size_t target = 0;
  /// A label, the text of `a`, `c` and `i`, the file of `r`, or the image of each byte under `y`.
  std::string text;
  /// Which of the script's files `w` writes to, as a command or as a flag of `s`.
  std::optional<std::size_t> file;
  /// The exit code of `q`.
  int code = 0;
  Substitution substitution;
};

struct Script {
  /// Stands for the newline after an `-e` that ends in a backslash. Only a text may go on there.
  static constexpr char brokenLine = '\0';

  /// Null if the script is faulty or has a form that we lack.
  static std::shared_ptr<const Script> cached(std::string_view text, regex::Options options);

  std::vector<Command> commands;
  std::vector<std::string> writtenFiles;
  /// The most that any of its expressions asks of the locale and the input.
  regex::Traits traits;
  /// Whether it may end before its input does.
  bool quits = false;
  bool countsLines = false;
  bool namesFiles = false;
};

} // namespace rc::tools::sed
