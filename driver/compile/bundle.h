// The scripts that make up one program.
#pragma once

#include "driver/compile/options.h"

#include <memory>

namespace rc::driver {

struct Bundle {
  /// The main script, and then the embedded ones.
  std::vector<std::unique_ptr<Script>> scripts;
  /// The same, as `lower` takes them.
  std::vector<LowerInput> inputs;
};

/// Reads and checks the scripts. If that fails, it has said why on standard error.
std::optional<Bundle> loadBundle(const Options& options);

} // namespace rc::driver
