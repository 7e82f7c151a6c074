// All that there is to say about a script, in the order of its text.
#pragma once

#include "driver/analysis/finding.h"
#include "frontend/script.h"

#include <bitset>
#include <span>

namespace rc::driver {

class Program;

/// Indexed by `Warning`.
using WarningSet = std::bitset<std::size(warningTable)>;

struct Problem {
  Diagnostic diagnostic;
  /// Nothing for a syntax error.
  std::optional<Warning> warning;
  std::optional<Diagnostic> note;
  /// The replacement cannot change what a working script does.
  bool isCertain = false;

  bool isError() const { return diagnostic.severity == Diagnostic::Severity::Error; }
};

using Report = std::vector<Problem>;

/// Each with what its author seems to have meant.
Report syntaxErrors(const Script& script);

/// The syntax errors of the program's own script, and the findings that are enabled and that no
/// comment silences.
Report examine(const Program& program, WarningSet enabled, Diagnostic::Severity severity,
               std::span<const Finding> extra = {});

bool hasErrors(const Report& report);

/// As Clang would print it, up to a limit.
std::string render(const Report& report, const Script& script, bool colour);

} // namespace rc::driver
