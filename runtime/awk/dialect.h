// The ways in which the awks differ. All were found by running the real programs.
#pragma once

#include <cstdint>

namespace rc::awk {

/// Those that have their own rule for a subject.
enum class Family : std::uint8_t { Gawk, Mawk, Plan9 };

/// The members of a family that stray from it.
enum class Edition : std::uint8_t {
  Usual,
  /// Before 5.2. A NaN equals itself, and is above every number.
  OldGawk,
  /// From 5.4. It repeats the anchor in `^*`, as Plan 9's does.
  NewGawk,
  /// 1.3.4-20250131. It has 64-bit integers and `{n}`, and reads only decimal numbers.
  NewMawk,
  /// `length(array)` and `fflush()` are errors, and the empty separator splits bytes.
  NineBase,
};

struct Dialect {
  /// Decides how numbers are read and written, what backslashes mean, and when output is flushed.
  Family family;

  Edition edition = Edition::Usual;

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
  bool isOldMawk() const { return isMawk() && !isNewMawk(); }
  bool isNewMawk() const { return edition == Edition::NewMawk; }
  bool isPlan9() const { return family == Family::Plan9; }
  bool isNineBase() const { return edition == Edition::NineBase; }

  constexpr Dialect in(Edition other) const {
    Dialect dialect = *this;
    dialect.edition = other;
    return dialect;
  }

  /// A different number for each dialect.
  unsigned key() const {
    return static_cast<unsigned>(family) << 4 | static_cast<unsigned>(edition);
  }
};

inline constexpr Dialect gawk{.family = Family::Gawk, .targetsMakeFields = true};

inline constexpr Dialect mawk{
    .family = Family::Mawk, .subscriptComesFirst = true, .dividesByZero = true};

inline constexpr Dialect plan9port{.family = Family::Plan9,
                                   .readsVariablesLate = true,
                                   .printsAsItGoes = true,
                                   .stringsBecomeNumbers = true,
                                   .fieldCountIsInert = true,
                                   .joinsLate = true,
                                   .separatorFollowsReading = true,
                                   .endEmptiesRecord = true};

inline constexpr Dialect oldGawk = gawk.in(Edition::OldGawk);
inline constexpr Dialect newGawk = gawk.in(Edition::NewGawk);
inline constexpr Dialect newMawk = mawk.in(Edition::NewMawk);
inline constexpr Dialect nineBase = plan9port.in(Edition::NineBase);

} // namespace rc::awk
