// Errors and warnings for people: `rcc check`, and the same report before compiling.
#pragma once

#include "driver/check/finding.h"
#include "frontend/script.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <bitset>

namespace rc::driver {

class WarningOptions {
public:
  WarningOptions();

  /// Takes -WNAME, -Wno-NAME, -Wall, -Werror, -Wno-error or -w. Later flags win, but for -w.
  llvm::Error apply(llvm::StringRef flag);

  bool enabled(Warning warning) const { return !quiet_ && enabled_[static_cast<int>(warning)]; }
  bool areErrors() const { return areErrors_; }

private:
  std::bitset<std::size(warningTable)> enabled_;
  bool areErrors_ = false;
  bool quiet_ = false;
};

/// Prints the script's errors and warnings to standard error, and returns whether compilation may
/// go on. `extra` findings obey the same switches and silencing comments as the rest.
bool diagnose(const Script& script, const WarningOptions& options,
              llvm::ArrayRef<Finding> extra = {});

/// `rcc check`, given the arguments after that word. Returns the exit code.
int checkMain(llvm::ArrayRef<const char*> arguments);

} // namespace rc::driver
