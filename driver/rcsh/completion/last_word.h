// Finding the word at the end of a command that is still being typed. The parser cannot: such a
// command seldom parses.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace rc {

struct LastWord {
  enum class Role : unsigned char {
    Command,
    File,
    Directory,
    Variable,
    Comment,
    /// An argument that a completion function has words for.
    Offered
  };
  Role role = Role::Command;
  /// The variable that the word follows with no space, as in `$home/lib`.
  std::string_view variable;
  /// As it was typed, and without its quotes.
  std::string_view spelling;
  std::string text;
  bool hasOpenQuote = false;

  /// Just after an `=` that is not quoted, where a file's name may start, as in `if=name`.
  struct Split {
    std::size_t inSpelling;
    std::size_t inText;
  };
  std::vector<Split> splits;

  /// If it is an argument, the words of its command from the name up to itself. They have no
  /// quotes, and values in place of variables.
  std::vector<std::string> command;

  LastWord after(Split split) const {
    return {role, {}, spelling.substr(split.inSpelling), text.substr(split.inText), hasOpenQuote};
  }
};

using ValueOf = std::function<std::string(std::string_view variable)>;
LastWord lastWordOf(std::string_view command, const ValueOf& valueOf);

/// The last word of commands that have been entered, as it was typed. Empty if there is none.
std::string_view lastWholeWordOf(std::string_view commands);

} // namespace rc
