#include "frontend/interpreter_line.h"

#include <algorithm>

namespace rc {

InterpreterLine::InterpreterLine(std::string_view script) {
  if (script.starts_with("#!"))
    rest_ = script.substr(0, script.find('\n')).substr(2);
}

std::string_view InterpreterLine::nextWord() {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
  std::string_view ends = " \t";
  if (rest_.starts_with('"') || rest_.starts_with('\'')) {
    ends = rest_.substr(0, 1);
    rest_.remove_prefix(1);
  }
  const std::string_view word = rest_.substr(0, rest_.find_first_of(ends));
  rest_.remove_prefix(std::min(word.size() + 1, rest_.size()));
  return word;
}

std::string_view InterpreterLine::nextProgram() {
  for (;;) {
    const std::string_view word = nextWord();
    // In `-vSrc` and `--split-string=rc`, the command begins within the option.
    std::size_t optionSize = 0;
    const std::size_t letter = word.starts_with('-') ? word.find_first_not_of("iv", 1) : word.npos;
    if (letter != word.npos && word[letter] == 'S')
      optionSize = letter + 1;
    else if (word.starts_with("--s"))
      optionSize = word.find('=') + 1;

    if (optionSize > 0)
      rest_ = {word.begin() + optionSize, rest_.end()};
    else if (word == "-u" || word == "--unset" || word == "-C" || word == "--chdir")
      nextWord();
    else if (!word.starts_with('-') && word.find('=') == word.npos)
      return word.substr(word.rfind('/') + 1);
  }
}

} // namespace rc
