// All that there is to say about a script, in the order of its text.
#pragma once

#include "driver/analysis/finding.h"
#include "frontend/script.h"

#include <bitset>
#include <span>

namespace rc::driver {

/// Indexed by `Warning`.
using WarningSet = std::bitset<std::size(warningTable)>;

struct Problem {
  Diagnostic diagnostic;
  /// Nothing for a syntax error.
  std::optional<Warning> warning;
  std::optional<Diagnostic> note;

  bool isError() const { return diagnostic.severity == Diagnostic::Severity::Error; }
};

using Report = std::vector<Problem>;

/// The syntax errors, and the findings that are enabled and that no comment silences.
Report examine(const Script& script, WarningSet enabled, Diagnostic::Severity severity,
               std::span<const Finding> extra = {});

bool hasErrors(const Report& report);

/// As Clang would print it, up to a limit.
std::string render(const Report& report, const Script& script, bool colour);

/// The `saved` bytes of a script with every replacement made.
std::string fix(std::string saved, WarningSet enabled);

} // namespace rc::driver
