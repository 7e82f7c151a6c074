// Variables and functions to and from the environment, in plan9port's format.
#pragma once

#include "runtime/symbols.h"

#include <map>
#include <set>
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

  void valueChanged(Symbol& variable) {
    if (!std::exchange(variable.valueStale, true))
      stale_.push_back(&variable);
  }
  void functionChanged(Symbol& function) {
    if (!std::exchange(function.functionStale, true))
      stale_.push_back(&function);
  }

  /// The sorted block for execve. Only what has changed since the last one is built again.
  char* const* block();
  /// Leaves the biggest entry out of the block, if `arguments` bytes are not alone too many.
  char* const* shrinkBlock(Size arguments);

private:
  void update(std::string key, const std::optional<std::string>& value);
  std::optional<std::string> encode(const Symbol& variable);
  void warnOfSize(std::string_view name);

  Shell& shell_;
  char** imported_ = nullptr;
  std::vector<Symbol*> stale_;
  /// From `name=` to `name=value`.
  std::map<std::string, std::string> entries_;
  std::vector<char*> block_;
  std::set<std::string, std::less<>> warned_;
};

} // namespace rc
