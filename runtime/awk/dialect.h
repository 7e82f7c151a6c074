// The ways in which the awks differ. All were found by running the real programs.
#pragma once

#include <cstdint>

namespace rc::awk {

/// Those that have their own rule for a subject. 9base's awk is an older copy of plan9port's.
enum class Family : std::uint8_t { Gawk, Mawk, Plan9 };

struct Dialect {
  /// Decides how numbers are read and written, what backslashes mean, and when output is flushed.
  Family family;

  /// `length(array)` and `fflush()` are errors, and the empty separator splits bytes.
  bool isNineBase = false;
  /// mawk from 2025 on. It has 64-bit integers and `{n,m}`, and reads only decimal numbers.
  bool isNewMawk = false;

  /// In `a[i++] = i`, the element is made before the right side is evaluated.
  bool subscriptComesFirst = false;
  /// In `x (x = 2)` and `x < f()`, the variable is read after the other operand is evaluated.
  bool readsVariablesLate = false;
  /// `print a, f()` writes `a` before it calls `f`.
  bool printsAsItGoes = false;
  bool dividesByZero = false;
  /// A string that has been used as a number compares as a number from then on.
  bool stringsBecomeNumbers = false;

  /// Assigning to NF neither drops fields nor rebuilds the record.
  bool fieldCountIsInert = false;
  /// A changed record is joined with the OFS of the time when it is next used.
  bool joinsLate = false;
  /// FS takes effect when a line is read, even into a variable, and not when `$0` is assigned.
  bool separatorFollowsReading = false;
  /// Reading past the last line empties `$0`, or the variable that was to be read into.
  bool endEmptiesRecord = false;
  /// `sub(/x/, "", $9)` makes nine fields even if nothing matches, and so does `getline $9`.
  bool targetsMakeFields = false;

  bool operator==(const Dialect&) const = default;

  bool isGawk() const { return family == Family::Gawk; }
  bool isMawk() const { return family == Family::Mawk; }
  bool isOldMawk() const { return isMawk() && !isNewMawk; }
  bool isPlan9() const { return family == Family::Plan9; }

  /// A different number for each dialect.
  unsigned key() const { return static_cast<unsigned>(family) * 2 + (isNineBase || isNewMawk); }
};

inline constexpr Dialect gawk{.family = Family::Gawk, .targetsMakeFields = true};

inline constexpr Dialect mawk{
    .family = Family::Mawk, .subscriptComesFirst = true, .dividesByZero = true};

inline constexpr Dialect newMawk = [] {
  Dialect dialect = mawk;
  dialect.isNewMawk = true;
  return dialect;
}();

inline constexpr Dialect plan9port{.family = Family::Plan9,
                                   .readsVariablesLate = true,
                                   .printsAsItGoes = true,
                                   .stringsBecomeNumbers = true,
                                   .fieldCountIsInert = true,
                                   .joinsLate = true,
                                   .separatorFollowsReading = true,
                                   .endEmptiesRecord = true};

inline constexpr Dialect nineBase = [] {
  Dialect dialect = plan9port;
  dialect.isNineBase = true;
  return dialect;
}();

} // namespace rc::awk
