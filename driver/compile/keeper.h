// Puts what `rcc run` has compiled in the cache. Whatever goes wrong here costs only time.
#pragma once

#include "driver/cache/entry.h"
#include "driver/compile/options.h"

namespace rc::driver {

class Keeper {
public:
  /// Keeps nothing.
  Keeper() = default;
  /// To be made before the scripts are read. `options` came from `arguments`.
  Keeper(llvm::ArrayRef<const char*> arguments, const Options& options);

  /// Does nothing if a file has changed meanwhile.
  void keep(llvm::StringRef executable, const std::string& warnings) const;

private:
  std::optional<cache::Recipe> recipe_;
  std::vector<std::string> files_;
  std::optional<std::string> snapshot_;
};

} // namespace rc::driver
