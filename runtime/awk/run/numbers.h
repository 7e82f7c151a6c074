// Numbers to and from text.
#pragma once

#include "runtime/awk/dialect.h"
#include "runtime/awk/run/heap.h"
#include "runtime/text/text.h"

namespace rc::awk {

struct Reading {
  /// The number that the text starts with, or 0.
  double value;
  /// Nothing else is in the text but blanks.
  bool isWhole;
};

Reading readUnusualNumber(std::string_view text, const Dialect& dialect);

inline Reading readNumber(std::string_view text, const Dialect& dialect) {
  if (text.empty() || text.size() > 15)
    return readUnusualNumber(text, dialect);
  std::int64_t value = 0;
  for (const char c : text) {
    if (!isDigit(c))
      return readUnusualNumber(text, dialect);
    value = value * 10 + (c - '0');
  }
  return {static_cast<double>(value), true};
}

/// How much of `text` is digits, with or without a point and an exponent.
std::size_t decimalLength(std::string_view text);

/// A conversion of printf's.
struct Conversion {
  static constexpr int unspecified = -1;

  char letter = 0;
  bool left = false, plus = false, space = false, zeros = false, alternate = false;
  int width = 0;
  int precision = unspecified;
};

void writeInteger(Buffer& out, std::int64_t value);
/// Writes `value` if the dialect does so without CONVFMT or OFMT, as it does for most integers.
bool writePlainNumber(Buffer& out, double value, const Dialect& dialect);
/// For the conversions `d i o u x X e E f g G`.
void writeNumber(Buffer& out, double value, Conversion conversion, const Dialect& dialect);

} // namespace rc::awk
