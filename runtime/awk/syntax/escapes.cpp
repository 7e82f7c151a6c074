#include "runtime/awk/syntax/escapes.h"

#include "runtime/text/text.h"

namespace rc::awk {

std::string unescape(std::string_view text, const Dialect& dialect, std::uint32_t line,
                     Remarks& remarks) {
  const bool isPlan9Argument = dialect.isPlan9() && line == 0;
  std::string result;
  while (!text.empty()) {
    if (const char c = take(text); c != '\\') {
      result += c;
    } else if (text.empty()) {
      remarks.doubtIf(dialect.isGawk());
      result += '\\';
    } else if (const auto octal = takeInteger(text, 8, 3)) {
      remarks.doubtIf(dialect.isPlan9() && (*octal & 0xFF) == 0);
      result += static_cast<char>(*octal);
    } else if (const char letter = take(text); letter == 'x' && !isPlan9Argument) {
      const auto code = takeInteger(text, 16, dialect.isPlan9() ? 8 : 2);
      remarks.doubtIf(!code || (dialect.isPlan9() && (*code & 0xFF) == 0));
      result += static_cast<char>(code.value_or('x'));
    } else if (const auto control = controlEscape(letter)) {
      remarks.doubtIf(isPlan9Argument && (letter == 'a' || letter == 'v'));
      result += *control;
    } else if (letter == '\n') {
      remarks.doubtIf(line == 0);
      if (dialect.isPlan9())
        result += letter;
    } else {
      remarks.doubtIf(isHigh(letter) || (letter == 'u' && dialect.isGawk()) ||
                      (isPlan9Argument && isDigit(letter)));
      if (letter != '"' && dialect.isMawk())
        result += '\\';
      if (letter != '"' && dialect.isGawk())
        remarks.warn(line, std::string("escape sequence `\\") + letter + "' treated as plain `" +
                               letter + "'");
      result += letter;
    }
  }
  return result;
}

void warnOfRegexEscapes(std::string_view text, std::uint32_t line, Remarks& remarks) {
  constexpr std::string_view meaningful = "<>`'BywWsS{}[]()|*+?.^$\\/-abfnrtvx01234567";
  while (text.size() > 1) {
    if (take(text) != '\\')
      continue;
    const char c = take(text);
    remarks.doubtIf(isHigh(c) || c == '8' || c == '9');
    if (!contains(meaningful, c))
      remarks.warn(line, std::string("regexp escape sequence `\\") + c +
                             "' is not a known regexp operator");
  }
}

} // namespace rc::awk
