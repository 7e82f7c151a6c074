#include "runtime/awk/error.h"
#include "runtime/awk/run/numbers.h"
#include "runtime/text/locale.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace rc::awk {
namespace {

constexpr double twoTo31 = 0x1p31, twoTo63 = 0x1p63, twoTo64 = 0x1p64;

std::uint64_t powerOfTen(int exponent) {
  std::uint64_t power = 1;
  while (exponent-- > 0)
    power *= 10;
  return power;
}

/// `length` is that of C's conversion, such as "l".
template <class Number>
void askTheLibrary(Buffer& out, const Conversion& how, std::string_view length, Number value) {
  char format[16] = "%";
  char* end = format + 1;
  for (const auto& [isSet, flag] : {std::pair{how.left, '-'},
                                    {how.plus, '+'},
                                    {how.space, ' '},
                                    {how.zeros, '0'},
                                    {how.alternate, '#'}})
    if (isSet)
      *end++ = flag;
  end = std::copy_n("*.*", 3, end);
  *std::ranges::copy(length, end).out = how.letter;

  constexpr std::size_t longestNumber = 330;
  const std::size_t room = longestNumber + how.width + std::max(how.precision, 0);
  const InCLocale locale;
  const int size = std::snprintf(out.room(room), room, format, how.width, how.precision, value);
  if (size < 0)
    throw Error{Error::Kind::Exhaustion, 0, "formatted number is too long"};
  out.grow(size);
}

/// Writes `digits` with a point before the last `decimals` of them.
void writeDigits(Buffer& out, const Conversion& how, bool isNegative, std::uint64_t digits,
                 int decimals) {
  char text[24 + padding];
  char* const end = text + 24;
  char* first = end;
  for (int place = 0; digits > 0 || place <= decimals; ++place, digits /= 10) {
    if (place == decimals && place > 0)
      *--first = '.';
    *--first = static_cast<char>('0' + digits % 10);
  }
  const char sign = isNegative ? '-' : how.plus ? '+' : how.space ? ' ' : '\0';
  const std::ptrdiff_t gap = how.width - (end - first) - (sign != 0);
  if (gap > 0 && !how.left && !how.zeros)
    out.add(gap, ' ');
  if (sign)
    out.add(sign);
  if (gap > 0 && !how.left && how.zeros)
    out.add(gap, '0');
  out.addPadded({first, end});
  if (gap > 0 && how.left)
    out.add(gap, ' ');
}

/// `magnitude` times ten to the `decimals`, rounded exactly as printf would, if that is simple.
std::optional<std::uint64_t> scaled(double magnitude, int decimals) {
  if (decimals > 18 || !(magnitude < 0x1p52) || (magnitude < 0x1p-60 && magnitude != 0))
    return std::nullopt;
  if (magnitude == 0)
    return 0;
  __extension__ using Wide = unsigned __int128;
  const auto bits = std::bit_cast<std::uint64_t>(magnitude);
  constexpr std::uint64_t hiddenBit = std::uint64_t{1} << 52;
  const unsigned shift = 1075 - (bits >> 52);
  const Wide product = Wide{(bits & (hiddenBit - 1)) | hiddenBit} * powerOfTen(decimals);
  const Wide half = Wide{1} << (shift - 1);
  const Wide rounded = (product + half - 1 + (product >> shift & 1)) >> shift;
  return rounded >> 63 ? std::nullopt : std::optional(static_cast<std::uint64_t>(rounded));
}

/// Does the usual cases of `%f` and `%g`, several times as fast as the library.
bool writeWithoutExponent(Buffer& out, const Conversion& how, double value) {
  const double magnitude = std::fabs(value);
  const int precision = how.precision < 0 ? 6 : how.precision;
  const bool isGeneral = how.letter == 'g';
  if (how.alternate || (isGeneral ? precision > 14 || !(magnitude < 1e14) : how.letter != 'f'))
    return false;
  int decimals = precision;
  if (isGeneral) {
    for (auto whole = static_cast<std::uint64_t>(magnitude); whole > 0; whole /= 10)
      --decimals;
    for (double small = magnitude; small < 0.1 && decimals < precision + 3; small *= 10)
      ++decimals;
  }
  auto digits = decimals < 0 ? std::nullopt : scaled(magnitude, decimals);
  if (!digits)
    return false;
  if (isGeneral) {
    // At a power of ten, the count of decimals above may be one out.
    if (const std::uint64_t limit = powerOfTen(precision);
        *digits >= limit || *digits <= limit / 10)
      return false;
    for (; decimals > 0 && *digits % 10 == 0; --decimals)
      *digits /= 10;
  }
  writeDigits(out, how, std::signbit(value), *digits, decimals);
  return true;
}

void writeInfinityOrNan(Buffer& out, double value, bool isCapital) {
  out.add(std::signbit(value) ? '-' : '+');
  out.add(std::isnan(value) ? (isCapital ? "NAN" : "nan") : (isCapital ? "INF" : "inf"));
}

/// The bits that the dialect gives to `%d`, or to `%x` and its kin, unless it is too big for that.
std::optional<std::int64_t> integerOf(double value, bool isSigned, const Dialect& dialect) {
  const bool fits = value >= -twoTo63 && value < twoTo63;
  if (dialect.isGawk() || dialect.isNewMawk()) {
    if (!isSigned && value >= twoTo63 && value < twoTo64)
      return static_cast<std::int64_t>(static_cast<std::uint64_t>(value));
    return fits ? std::optional(static_cast<std::int64_t>(value)) : std::nullopt;
  }
  if (dialect.isMawk()) {
    const double least = isSigned ? 1 - twoTo31 : 0;
    const double most = isSigned ? twoTo31 - 1 : 2 * twoTo31 - 1;
    return static_cast<std::int64_t>(value > least ? std::min(value, most) : least);
  }
  if (isSigned)
    return fits ? static_cast<std::int64_t>(value) : INT64_MIN;
  const bool fitsInt = value > -twoTo31 - 1 && value < twoTo31;
  return static_cast<std::uint32_t>(fitsInt ? static_cast<std::int32_t>(value) : INT32_MIN);
}

} // namespace

void writeInteger(Buffer& out, std::int64_t value) {
  char* start = out.room(20);
  out.grow(std::to_chars(start, start + 20, value).ptr - start);
}

bool writePlainNumber(Buffer& out, double value, const Dialect& dialect) {
  if (std::fabs(value) < (dialect.isOldMawk() ? twoTo31 : twoTo63)) {
    const auto whole = static_cast<std::int64_t>(value);
    if (static_cast<double>(whole) != value)
      return false;
    if (whole == 0 && dialect.isPlan9() && std::signbit(value))
      out.add('-');
    writeInteger(out, whole);
  } else if (dialect.isMawk()) {
    return false;
  } else if (dialect.isPlan9()) {
    askTheLibrary(out, {.letter = 'g', .precision = 30}, "", value);
  } else if (std::isfinite(value)) {
    askTheLibrary(out, {.letter = 'f', .precision = 0}, "", value);
  } else {
    writeInfinityOrNan(out, value, false);
  }
  return true;
}

void writeNumber(Buffer& out, double value, Conversion how, const Dialect& dialect) {
  if (!std::isfinite(value) && dialect.isGawk()) {
    const std::size_t gap = std::max(how.width - 4, 0);
    out.add(how.left ? 0 : gap, ' ');
    writeInfinityOrNan(out, value, isUpper(how.letter));
    return out.add(how.left ? gap : 0, ' ');
  }
  if (!std::isfinite(value) && dialect.isNewMawk())
    return writeInfinityOrNan(out, value, false);
  const char kind = static_cast<char>(how.letter | 0x20);
  if (kind >= 'e' && kind <= 'g') {
    if (!writeWithoutExponent(out, how, value))
      askTheLibrary(out, how, "", value);
    return;
  }
  const bool isSigned = kind == 'd' || kind == 'i';
  const auto integer = integerOf(value, isSigned, dialect);
  if (!integer) {
    const bool hasAllDigits = isSigned && (dialect.isGawk() || std::fabs(value) <= twoTo64);
    how.letter = hasAllDigits ? 'f' : 'g';
    how.precision = hasAllDigits ? 0 : how.precision;
    askTheLibrary(out, how, "", value);
  } else if (isSigned && how.precision < 0 && how.width == 0 && !how.plus && !how.space) {
    writeInteger(out, *integer);
  } else if (isSigned && how.precision < 0) {
    const auto bits = static_cast<std::uint64_t>(*integer);
    writeDigits(out, how, *integer < 0, *integer < 0 ? -bits : bits, 0);
  } else {
    askTheLibrary(out, how, "ll", static_cast<long long>(*integer));
  }
}

} // namespace rc::awk
