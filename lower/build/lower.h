// Syntax trees to IR.
#pragma once

#include "frontend/script.h"
#include "lower/ir/ir.h"

#include <rcc/abi/layout.h>

namespace rc {

struct LowerOptions {
  struct Folder {
    /// Absolute, or from the folder of the executable.
    std::string at;
    /// As runtime/space/image.h packs it.
    std::string image;
  };

  bool isObserved() const { return backtrace || isAttachable || isProfiled(); }
  bool isProfiled() const { return !profile.empty() || !profileStacks.empty(); }

  std::vector<Folder> folders;
  /// Letters to add to the flags of the main script's `#!` line.
  std::string flags;
  /// Where the report and the folded stacks go, if they are wanted.
  std::string profile;
  std::string profileStacks;
  bool backtrace = false;
  bool isAttachable = false;
  /// -g
  bool servesDebugger = false;
  ToolMode tools = ToolMode::Auto;
  /// --system=plan9
  bool isPlan9 = false;
  bool elideForks = true;
  /// Gives each outermost loop a function of its own, so that it can be optimised alone.
  bool outlineLoops = true;
};

struct LowerInput {
  /// What people would call it.
  const std::string& label() const { return name.empty() ? file : name; }

  /// Must have no errors, and outlive the module.
  const Script* script;
  /// What `.` and commands call it by. Empty if they find it as a file of an embedded folder.
  std::string name;
  /// Its name in messages and debug information.
  std::string file;
};

/// The first input is the main script, and the rest are embedded.
ir::Module lower(llvm::ArrayRef<LowerInput> inputs, const LowerOptions& options);

} // namespace rc
