// Finding the word at the end of a command that is still being typed. The parser cannot: such a
// command seldom parses.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rc {

struct LastWord {
  enum class Role : unsigned char { Command, File, Directory, Variable, Comment };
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

  LastWord after(Split split) const {
    return {role, {}, spelling.substr(split.inSpelling), text.substr(split.inText), hasOpenQuote};
  }
};

LastWord lastWordOf(std::string_view command);

} // namespace rc
