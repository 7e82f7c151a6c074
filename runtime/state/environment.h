// Variables and functions to and from the environment, in plan9port's format.
#pragma once

#include "runtime/host/shared_names.h"
#include "runtime/state/symbols.h"

#include <map>
#include <vector>

namespace rc {

class Environment {
public:
  /// Stands between the words of an exported list.
  static constexpr char separator = '\001';

  explicit Environment(Shell& shell) : shell_(shell) {}

  /// `envp` must outlive the shell.
  void import(char** envp);
  /// Defines the imported functions again.
  void importFunctions();
  /// Leaves the variables and functions as a child rc would import them.
  void passToChild();

  /// These need no memory, so that variables can be restored when there is none.
  void valueChanged(Symbol& variable) { markStale(variable, variable.valueStale); }
  void functionChanged(Symbol& function) { markStale(function, function.functionStale); }

  /// The sorted block for execve. Only what has changed since the last one is built again.
  char* const* block();
  /// Leaves the biggest entries out of the block, if `arguments` bytes are not alone too many.
  char* const* shrinkBlock(Size arguments);

  /// Sees to it that of all the processes that inherit a value too big to export, one warns.
  void beforeFork();

private:
  void markStale(Symbol& symbol, bool& flag) {
    if (!symbol.valueStale && !symbol.functionStale)
      symbol.nextStale = std::exchange(stale_, &symbol);
    flag = true;
  }
  void update(std::string key, const std::optional<std::string>& value);
  std::optional<std::string> encode(const Symbol& variable);
  void warnOfSize(std::string_view name);

  Shell& shell_;
  char** imported_ = nullptr;
  Symbol* stale_ = nullptr;
  /// From `name=` to `name=value`.
  std::map<std::string, std::string> entries_;
  std::vector<char*> block_;
  Size blockSize_ = 0;
  SharedNames warned_;
};

} // namespace rc
