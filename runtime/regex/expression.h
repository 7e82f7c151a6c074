// Reads each program's regular expressions, and restates them for the C library.
#pragma once

#include "runtime/text/byte_set.h"
#include "runtime/text/locale.h"

#include <string>
#include <vector>

namespace rc::tools {

enum class Syntax : std::uint8_t {
  Fixed,
  GrepBasic,
  GrepExtended,
  SedBasic,
  SedExtended,
  Expr,
  Plan9Grep,
  Plan9Sed,
};

inline bool isPlan9(Syntax syntax) { return syntax >= Syntax::Plan9Grep; }

/// What a tool needs to know of an expression to tell whether it will match as the real one does.
struct Traits {
  /// The subjects on which matching by bytes and by UTF-8 characters agree.
  enum class Needs : std::uint8_t { Nothing, Utf8, Ascii };

  Needs needs = Needs::Nothing;
  /// The strangest locale that gives the expression its usual meaning.
  Locale tolerates = Locale::Other;
  int groups = 0;
  bool matchesEmpty = false;
  /// Whether Plan 9, which has no rule for it, divides every match among the groups as POSIX does.
  bool dividesAsPosix = true;

  void need(Needs more) { needs = needs < more ? more : needs; }
  void tolerate(Locale most) { tolerates = most < tolerates ? most : tolerates; }
};

/// An expression over bytes. Plan 9's match characters, so there the subject is first narrowed to
/// one byte for each character: see `narrow`.
struct Pattern {
  /// Null if the text is faulty, or has a form whose meaning we cannot vouch for. A newline
  /// separates alternatives in grep's syntaxes.
  static std::optional<Pattern> parse(std::string_view text, Syntax syntax, bool ignoreCase);

  /// The byte that stands for a character outside ASCII.
  char narrow(std::string_view character) const;

  /// In POSIX's extended syntax, with the same groups.
  std::string posix;
  /// Bytes that every match holds.
  std::string required;
  /// Set if the expression is only a row of sets and perhaps anchors, which needs no automaton.
  std::optional<std::vector<ByteSet>> row;
  bool anchoredAtStart = false;
  bool anchoredAtEnd = false;
  /// The characters outside ASCII that a Plan 9 expression mentions.
  std::vector<std::string> characters;
  Traits traits;
};

} // namespace rc::tools
