// The warnings, and what a check reports.
#pragma once

#include "frontend/source.h"

#include <optional>
#include <string>
#include <string_view>

namespace rc::driver {

/// Enumerator, public name, and whether it is on by default. docs/check.md describes each.
#define RC_WARNINGS(X)                                                                             \
  X(EmptyConcat, "empty-concat", true)                                                             \
  X(MismatchedConcat, "mismatched-concat", true)                                                   \
  X(RedirectionTarget, "redirection-target", true)                                                 \
  X(VariableName, "variable-name", true)                                                           \
  X(BuiltinUsage, "builtin-usage", true)                                                           \
  X(ExecRedirection, "exec-redirection", true)                                                     \
  X(ShScript, "sh-script", true)                                                                   \
  X(ShKeyword, "sh-keyword", true)                                                                 \
  X(ShBuiltin, "sh-builtin", true)                                                                 \
  X(ShRedirection, "sh-redirection", true)                                                         \
  X(ShSubstitution, "sh-substitution", true)                                                       \
  X(ShVariable, "sh-variable", true)                                                               \
  X(DoubleQuotes, "double-quotes", true)                                                           \
  X(BackslashEscape, "backslash-escape", true)                                                     \
  X(BracketTest, "bracket-test", true)                                                             \
  X(NegatedClass, "negated-class", true)                                                           \
  X(StarInName, "star-in-name", true)                                                              \
  X(AccidentalAssignment, "accidental-assignment", true)                                           \
  X(MisspelledVariable, "misspelled-variable", true)                                               \
  X(UnreliableIfNot, "unreliable-if-not", true)                                                    \
  X(OverwrittenStatus, "overwritten-status", true)                                                 \
  X(MisleadingIndentation, "misleading-indentation", true)                                         \
  X(UnreachableCase, "unreachable-case", true)                                                     \
  X(UnreachableCode, "unreachable-code", true)                                                     \
  X(TrailingData, "trailing-data", true)                                                           \
  X(ToolForm, "tool-form", true)

#define RC_ENUMERATOR(Name, name, byDefault) Name,
enum class Warning : std::uint8_t { RC_WARNINGS(RC_ENUMERATOR) };
#undef RC_ENUMERATOR

struct WarningInfo {
  std::string_view name;
  bool byDefault;
};

#define RC_ROW(Name, name, byDefault) {name, byDefault},
inline constexpr WarningInfo warningTable[] = {RC_WARNINGS(RC_ROW)};
#undef RC_ROW

constexpr std::string_view nameOf(Warning warning) {
  return warningTable[static_cast<int>(warning)].name;
}

/// Another place that explains a finding.
struct Note {
  Range range;
  std::string message;
};

struct Finding {
  Warning warning;
  Range range;
  std::string message;
  /// What should stand in the range instead.
  std::optional<std::string> replacement;
  std::optional<Note> note;
  bool isCertain = false;

  /// A replacement for the author to judge.
  void suggest(std::string text) { replacement = std::move(text); }

  /// One that `--fix` may make unasked, if `certain`. Then no script that works can hold the old
  /// text, or the new one does the same.
  void mend(std::string text, bool certain = true) {
    replacement = std::move(text);
    isCertain = certain;
  }
};

} // namespace rc::driver
