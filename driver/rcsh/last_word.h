// Finding the word at the end of a command that is still being typed. The parser cannot: such a
// command seldom parses.
#pragma once

#include <string>
#include <string_view>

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
};

LastWord lastWordOf(std::string_view command);

} // namespace rc
