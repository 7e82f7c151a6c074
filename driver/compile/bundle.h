// The scripts that make up one program.
#pragma once

#include "driver/analysis/workspace.h"
#include "driver/compile/folders.h"

#include <memory>

namespace rc::driver {

struct Bundle {
  /// The main script, and then the embedded ones.
  std::vector<std::shared_ptr<const Script>> scripts;
  /// The same, as `lower` takes them.
  std::vector<LowerInput> inputs;
  std::vector<Folder> folders;
  /// The names by which scripts are likely to ask for what is embedded.
  llvm::StringSet<> embeddedNames;
  /// As they were printed.
  std::string warnings;
};

/// Makes the scripts known to the workspace as one program, and gives the main one's unit.
const Unit& enrol(const Bundle& bundle, Workspace& workspace);

/// Reads and checks the scripts. If that fails, it has said why on standard error.
std::optional<Bundle> loadBundle(const Options& options);

} // namespace rc::driver
