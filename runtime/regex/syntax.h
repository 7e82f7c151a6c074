// The languages of regular expressions, and what reading one tells about it.
#pragma once

#include "runtime/text/locale.h"

#include <algorithm>
#include <cstdint>

namespace rc::regex {

/// In grep's syntaxes a newline separates alternatives. In Plan 9's, `.` and `[^x]` do not match a
/// newline, and `^` and `$` match beside one.
enum class Syntax : std::uint8_t {
  Fixed,
  GrepBasic,
  GrepExtended,
  SedBasic,
  SedExtended,
  Expr,
  /// The text between awk's slashes, or the value of a string, as gawk reads it.
  Awk,
  /// The same without GNU's escapes.
  NewMawk,
  /// And with ordinary braces, as mawk 1.3.4-20200120 reads it.
  OldMawk,
  Plan9Awk,
  Plan9Grep,
  Plan9Sed,
};

inline bool isPlan9(Syntax syntax) { return syntax >= Syntax::Plan9Awk; }

/// What a character is: Plan 9's syntaxes want one of the last two. In UTF-8, each byte of a faulty
/// sequence counts as one.
enum class Encoding : std::uint8_t {
  Bytes,
  Utf8,
  ShortUtf8, ///< At most three bytes long, as in 9base.
};

struct Options {
  Syntax syntax;
  Encoding encoding = Encoding::Bytes;
  /// For ASCII's letters only.
  bool ignoreCase = false;
  /// No letter, digit or underscore may touch the match.
  bool wholeWords = false;
  bool wholeLines = false;

  /// A different number for each set of options.
  unsigned key() const {
    return static_cast<unsigned>(syntax) << 5 | static_cast<unsigned>(encoding) << 3 |
           ignoreCase << 2 | wholeWords << 1 | unsigned{wholeLines};
  }
};

/// What a tool needs to know of an expression to tell whether it will match as the real one does.
struct Traits {
  /// The subjects on which matching by bytes and by UTF-8 characters agree.
  enum class Needs : std::uint8_t { Nothing, Utf8, Ascii };

  Needs needs = Needs::Nothing;
  /// The strangest locale in which matching by bytes gives the expression its meaning.
  Locale tolerates = Locale::Other;
  /// The strangest UTF-8 locale that `Encoding::Utf8` imitates on every subject. `C` stands for
  /// none: the expression asks what is a letter, which only the locale's tables know.
  Locale imitates = Locale::EnglishUtf8;
  /// Whether `imitates` holds only for valid UTF-8. GNU's matchers disagree among themselves on
  /// whether a wildcard takes a surrogate, or a code past the end of Unicode.
  bool needsValidText = false;
  /// It has `.` or `[^x]`.
  bool hasWildcard = false;
  int groups = 0;
  bool matchesEmpty = false;
  /// It has a form on which real programs disagree, such as `a|` or `\w` in awk, or one that the
  /// real program gets wrong, warns of or has no room for. The engine gives the usual meaning.
  bool isDisputed = false;
  /// The real program finds a match where we do, but it might start or end elsewhere.
  bool hasDisputedExtent = false;
  /// The real program might divide a match among the groups in another way.
  bool hasDisputedGroups = false;

  void need(Needs more) { needs = std::max(needs, more); }
  void tolerate(Locale most) { tolerates = std::min(tolerates, most); }
  void imitate(Locale most) { imitates = std::min(imitates, most); }
  /// Adds what another expression of the same script asks.
  void include(const Traits& other) {
    need(other.needs);
    tolerate(other.tolerates);
    imitate(other.imitates);
    needsValidText |= other.needsValidText;
    isDisputed |= other.isDisputed;
  }
};

} // namespace rc::regex
