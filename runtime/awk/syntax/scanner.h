// Divides a program into tokens.
#pragma once

#include "runtime/awk/dialect.h"
#include "runtime/awk/syntax/remarks.h"
#include "runtime/awk/syntax/token.h"

#include <string_view>

namespace rc::awk {

/// Whether `text` could name a variable, keywords aside.
bool isName(std::string_view text);
bool isReserved(std::string_view name, const Dialect& dialect);

/// It can be copied, to look ahead.
class Scanner {
public:
  Scanner(std::string_view source, const Dialect& dialect, Remarks& remarks)
      : rest_(source), dialect_(&dialect), remarks_(&remarks) {}

  void advance();
  /// Takes the current `/` or `/=` as the start of a regular expression, and gives what is between
  /// the slashes.
  std::string rescanAsRegex();

  Token token() const { return token_; }
  /// The token as it was written.
  std::string_view spelling() const { return {start_, rest_.begin()}; }
  double number() const { return number_; }
  std::uint32_t line() const { return line_; }

  [[noreturn]] void fail(std::string message) const;

private:
  void skipSpace();
  Token scanNumber();
  Token scanWord();
  Token scanString();
  Token scanOperator();

  std::string_view rest_;
  const Dialect* dialect_;
  Remarks* remarks_;
  const char* start_ = nullptr;
  Token token_ = Token::Semicolon;
  double number_ = 0;
  std::uint32_t line_ = 1;
  /// Lines that end within the current token.
  std::uint32_t linesWithin_ = 0;
};

} // namespace rc::awk
