// Variables and functions to and from the environment, in plan9port's format.
#pragma once

#include "runtime/host/own_process.h"
#include "runtime/host/shared_names.h"
#include "runtime/host/system.h"
#include "runtime/state/symbols.h"

#include <map>
#include <vector>

namespace rc {

class Environment {
public:
  /// Stands between the words of an exported list.
  static constexpr char separator = '\001';

  Environment(Core& core, Symbols& symbols, Stack& stack);

  /// `envp` must outlive the shell.
  void import(char** envp);
  /// The names and bodies of the functions that were imported.
  std::vector<std::pair<std::string_view, std::string_view>> importedFunctions() const;
  /// Leaves the variables and functions as a child rc would import them.
  void passToChild(OwnProcess);
  /// Whether a child rc would import the variable as it is.
  static bool keepsValue(const Symbol& variable);
  /// In a child rc, whose functions are no longer those that this process came with.
  void forgetImport() { imported_ = nullptr; }

  /// These need no memory, so that variables can be restored when there is none.
  void valueChanged(Symbol& variable) { markStale(variable, variable.valueStale); }
  void functionChanged(Symbol& function) { markStale(function, function.functionStale); }

  /// Lets go of the symbols that a sweep is about to free.
  void dropUnused();

  /// The sorted block for execve. Only what has changed since the last one is built again.
  char* const* block();
  /// Leaves the biggest entries out of the block, if `arguments` bytes are not alone too many.
  char* const* shrinkBlock(const System& host, Size arguments);
  /// The names that have been left out for their size, and that nobody has yet been told of.
  std::vector<std::string> takeOversized() { return std::exchange(oversized_, {}); }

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
  void noteOversized(std::string_view name);
  /// Has the next write of each variable reported. Those of the registers never are.
  void watchWrites();

  Core& core_;
  Symbols& symbols_;
  Stack& stack_;
  char** imported_ = nullptr;
  Symbol* stale_ = nullptr;
  /// From `name=` to `name=value`.
  std::map<std::string, std::string> entries_;
  std::vector<char*> block_;
  Size blockSize_ = 0;
  SharedNames warned_;
  std::vector<std::string> oversized_;
};

} // namespace rc
