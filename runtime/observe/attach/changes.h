// Carrying variables and functions from one shell to another.
#pragma once

#include "runtime/observe/attach/messages.h"
#include "runtime/state/symbols.h"

#include <unordered_map>

namespace rc::visit {

/// What all names meant at one time.
class Meanings {
public:
  /// None meant anything.
  Meanings() = default;
  explicit Meanings(Shell& shell);

  /// Leaves out the variables that tell of the process and its last command.
  Changes changesIn(Shell& shell) const;

private:
  struct Meaning {
    List value;
    std::shared_ptr<Function> function;
  };
  std::unordered_map<const Symbol*, Meaning> meanings_;
};

/// Does what the assignments and definitions would, as the shell's next commands.
void takeIn(Shell& shell, const Changes& changes);

} // namespace rc::visit
