// Reads a sed script. sed_script.cpp has its commands, and sed_operands.cpp the text in them.
#pragma once

#include "runtime/tools/search/sed_script.h"

namespace rc::tools::sed {

class Parser {
public:
  Parser(std::string_view text, regex::Options options)
      : text_(text), options_(options), gnu_(!isPlan9(options.syntax)) {}

  std::shared_ptr<const Script> parse();

private:
  bool command();
  bool arguments(Command& command);
  bool address(Address& address);
  bool label(Command& command);
  bool atCommandEnd();
  std::optional<std::size_t> findLabel(std::string_view name) const;
  bool link();
  void skip(std::string_view characters);
  std::string_view takeUntil(std::string_view stops);

  bool substitution(Command& command);
  std::optional<std::string> expression(char delimiter);
  std::string_view restOfBracket();
  bool replacement(char delimiter, Substitution& result);
  bool transliteration(Command& command);
  std::optional<char> takeDelimiter();
  std::shared_ptr<const regex::Regex> compile(std::string_view text, bool ignoreCase);
  bool text(Command& command);
  bool fileName(Command& command);

  std::string_view text_;
  regex::Options options_;
  bool gnu_;
  Script script_;
  /// The `{` commands that are still open.
  std::vector<std::size_t> blocks_;
  /// How many of the script's broken lines no text has gone on over.
  std::size_t brokenLines_ = 0;
};

} // namespace rc::tools::sed
