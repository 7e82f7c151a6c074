// Syntax trees to IR.
#pragma once

#include "frontend/script.h"
#include "lower/ir/ir.h"

#include <rcc/abi/layout.h>

namespace rc {

struct LowerOptions {
  ToolMode tools = ToolMode::Auto;
  bool elideForks = true;
  /// Gives each outermost loop a function of its own, so that it can be optimised alone.
  bool outlineLoops = true;
};

struct LowerInput {
  /// Must have no errors, and outlive the module.
  const Script* script;
  /// What `.` and commands call it by.
  std::string name;
  /// Its name in messages and debug information.
  std::string file;
};

/// The first input is the main script, and the rest are embedded.
ir::Module lower(llvm::ArrayRef<LowerInput> inputs, const LowerOptions& options);

} // namespace rc
