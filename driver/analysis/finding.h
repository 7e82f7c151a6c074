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
  X(Tilde, "tilde", true)                                                                          \
  X(ShAssignment, "sh-assignment", true)                                                           \
  X(StarInName, "star-in-name", true)                                                              \
  X(AccidentalAssignment, "accidental-assignment", true)                                           \
  X(MisspelledVariable, "misspelled-variable", true)                                               \
  X(UnreliableIfNot, "unreliable-if-not", true)                                                    \
  X(OverwrittenStatus, "overwritten-status", true)                                                 \
  X(MisleadingIndentation, "misleading-indentation", true)                                         \
  X(UnreachableCase, "unreachable-case", true)                                                     \
  X(UnreachableCode, "unreachable-code", true)                                                     \
  X(TrailingData, "trailing-data", true)                                                           \
  X(MissingBlank, "missing-blank", true)                                                           \
  X(ConditionSyntax, "condition-syntax", true)                                                     \
  X(TestUsage, "test-usage", true)                                                                 \
  X(EmptyOperand, "empty-operand", true)                                                           \
  X(UnusedTest, "unused-test", true)                                                               \
  X(StatusValue, "status-value", true)                                                             \
  X(EmptyCommand, "empty-command", true)                                                           \
  X(SwappedMatch, "swapped-match", true)                                                           \
  X(MatchUsage, "match-usage", true)                                                               \
  X(QuotedPattern, "quoted-pattern", true)                                                         \
  X(UnquotedPattern, "unquoted-pattern", true)                                                     \
  X(MissingDollar, "missing-dollar", true)                                                         \
  X(ListSyntax, "list-syntax", true)                                                               \
  X(UnsplitWord, "unsplit-word", true)                                                             \
  X(EmptyWord, "empty-word", true)                                                                 \
  X(BadSubscript, "bad-subscript", true)                                                           \
  X(SpecialVariable, "special-variable", true)                                                     \
  X(LostAssignment, "lost-assignment", true)                                                       \
  X(DetachedBody, "detached-body", true)                                                           \
  X(CallBeforeDefinition, "call-before-definition", true)                                          \
  X(EndlessRecursion, "endless-recursion", true)                                                   \
  X(FunctionParameters, "function-parameters", true)                                               \
  X(RedefinedFunction, "redefined-function", true)                                                 \
  X(UnknownSignal, "unknown-signal", true)                                                         \
  X(MisspelledCommand, "misspelled-command", true)                                                 \
  X(EndlessLoop, "endless-loop", true)                                                             \
  X(MissingShift, "missing-shift", true)                                                           \
  X(LoopRedirection, "loop-redirection", true)                                                     \
  X(MisplacedDescriptor, "misplaced-descriptor", true)                                             \
  X(LostOutput, "lost-output", true)                                                               \
  X(ClobberedInput, "clobbered-input", true)                                                       \
  X(UnquotedCharacter, "unquoted-character", true)                                                 \
  X(InterpreterLine, "interpreter-line", true)                                                     \
  X(SimilarName, "similar-name", false)                                                            \
  X(MaybeEmpty, "maybe-empty", false)                                                              \
  X(UsedBeforeSet, "used-before-set", false)                                                       \
  X(UnexpandedVariable, "unexpanded-variable", false)                                              \
  X(MissingArguments, "missing-arguments", false)                                                  \
  X(LastingIfs, "lasting-ifs", false)                                                              \
  X(RedirectionOrder, "redirection-order", false)                                                  \
  X(EmptyCase, "empty-case", false)                                                                \
  X(UncheckedCd, "unchecked-cd", false)                                                            \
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
