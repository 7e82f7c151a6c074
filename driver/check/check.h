// Errors and warnings for people: `rcc check`, and the same report before compiling.
#pragma once

#include "driver/check/report.h"
#include "frontend/script.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

namespace rc::driver {

class WarningOptions {
public:
  WarningOptions();

  /// Takes -WNAME, -Wno-NAME, -Wall, -Werror, -Wno-error or -w. Later flags win, but for -w.
  llvm::Error apply(llvm::StringRef flag);

  WarningSet enabled() const { return quiet_ ? WarningSet() : enabled_; }
  bool isQuiet() const { return quiet_; }
  Diagnostic::Severity severity() const { return severity_; }

private:
  WarningSet enabled_;
  Diagnostic::Severity severity_ = Diagnostic::Severity::Warning;
  bool quiet_ = false;
};

/// Prints the script's errors and warnings to standard error, and returns whether compilation may
/// go on. `extra` findings obey the same switches and silencing comments as the rest. What is
/// printed is also appended to `transcript`.
bool diagnose(const Program& program, const WarningOptions& options, llvm::ArrayRef<Finding> extra,
              std::string& transcript);

/// Prints the script's syntax errors to standard error, and returns whether it has none.
bool diagnoseSyntax(const Script& script);

/// `rcc check`, given the arguments after that word. Returns the exit code.
int checkMain(llvm::ArrayRef<const char*> arguments);

} // namespace rc::driver
