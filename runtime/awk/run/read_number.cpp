#include "runtime/awk/run/numbers.h"
#include "runtime/text/locale.h"

#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <string>

namespace rc::awk {
namespace {

bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

struct Prefix {
  double value = 0;
  std::size_t size = 0;
  bool isOutOfRange = false;
};

Prefix askTheLibrary(std::string_view text) {
  const std::string terminated(text);
  const InCLocale locale;
  char* end = nullptr;
  errno = 0;
  const double value = std::strtod(terminated.c_str(), &end);
  // A NaN that carried a payload could pass for a string.
  return {std::isnan(value) ? std::copysign(NAN, value) : value,
          static_cast<std::size_t>(end - terminated.c_str()), errno == ERANGE};
}

/// Up to 15 digits and a power of ten are both exact, and so is their quotient once rounded.
Prefix readDecimal(std::string_view text) {
  std::int64_t digits = 0;
  double scale = 1;
  bool isFraction = false;
  if (text.size() > 15)
    return askTheLibrary(text);
  for (const char c : text) {
    if (isDigit(c)) {
      digits = digits * 10 + (c - '0');
      scale *= isFraction ? 10 : 1;
    } else if (c == '.') {
      isFraction = true;
    } else {
      return askTheLibrary(text);
    }
  }
  return {static_cast<double>(digits) / scale, text.size()};
}

/// `text` has no sign. gawk takes no hexadecimal, and `inf` and `nan` only alone with a sign.
Prefix readMagnitude(std::string_view text, bool hasSign, const Dialect& dialect) {
  if (dialect.isNewMawk())
    return readDecimal(text.substr(0, decimalLength(text)));
  const char first = text.empty() ? '\0' : static_cast<char>(text[0] | 0x20);
  if (first == 'i' || first == 'n') {
    const bool isAlone = text.size() == 3 || (text.size() > 3 && isSpace(text[3]));
    return !dialect.isGawk() || (hasSign && isAlone) ? askTheLibrary(text.substr(0, 8)) : Prefix{};
  }
  if (!dialect.isGawk() && (text.starts_with("0x") || text.starts_with("0X")))
    return askTheLibrary(text);
  return readDecimal(text.substr(0, decimalLength(text)));
}

} // namespace

std::size_t decimalLength(std::string_view text) {
  std::size_t at = 0;
  const auto skip = [&](char one, char other) {
    const bool isThere = at < text.size() && (text[at] == one || text[at] == other);
    at += isThere;
    return isThere;
  };
  const auto skipDigits = [&] {
    const std::size_t start = at;
    while (at < text.size() && isDigit(text[at]))
      ++at;
    return at > start;
  };
  const bool hasWholePart = skipDigits();
  if (!(skip('.', '.') && skipDigits()) && !hasWholePart)
    return 0;
  const std::size_t mantissa = at;
  if (!skip('e', 'E'))
    return at;
  skip('+', '-');
  return skipDigits() ? at : mantissa;
}

Reading readUnusualNumber(std::string_view text, const Dialect& dialect) {
  bool isWhole = true;
  for (; !text.empty() && isSpace(text[0]); text.remove_prefix(1)) {
    if (dialect.isNewMawk() && !contains(" \t\n", text[0]))
      return {0, false};
    isWhole &= !dialect.isMawk() || text[0] == ' ' || text[0] == '\t';
  }
  const bool isNegative = consume(text, "-");
  const bool hasSign = isNegative || consume(text, "+");
  const Prefix prefix = readMagnitude(text, hasSign, dialect);
  if (prefix.size == 0)
    return {0, false};

  const double value = isNegative ? -prefix.value : prefix.value;
  for (const char c : text.substr(prefix.size))
    if (!contains(dialect.isGawk() ? " \t\n\v\f\r" : dialect.isPlan9() ? " \t\n" : " \t", c))
      return {value, false};
  const char last = text[prefix.size - 1];
  if (dialect.isMawk())
    isWhole &= !prefix.isOutOfRange && (isDigit(last) || last == '.');
  if (dialect.isPlan9())
    isWhole &= !prefix.isOutOfRange && value != HUGE_VAL;
  return {value, isWhole};
}

} // namespace rc::awk
