// The words of a script's `#!` line.
#pragma once

#include <string_view>

namespace rc {

class InterpreterLine {
public:
  /// A script that has no such line has no words.
  explicit InterpreterLine(std::string_view script);

  /// Without the quotes that `env -S` would take off. Empty after the last.
  std::string_view nextWord();
  /// The last element of the next word that is not one of env's options or assignments.
  std::string_view nextProgram();

private:
  std::string_view rest_;
};

} // namespace rc
