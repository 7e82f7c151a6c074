// The calls that have led to the running command.
#pragma once

#include "runtime/process/observer.h"

#include <vector>

namespace rc {

struct Shell;

class CallChain {
public:
  explicit CallChain(const Shell& shell) : shell_(shell) {}

  /// For `Observer::enterCall`.
  void enter(Callee callee);

  /// An indented line for each, innermost first. Of a deep recursion, only the two ends.
  std::string callers() const;
  /// The same, after a line for the command itself.
  std::string where() const;

private:
  struct Call {
    Callee::Kind kind;
    std::string name;
    Place from;
  };

  std::string nameOf(Place place) const;
  std::string describe(const Call& call) const;

  const Shell& shell_;
  /// By depth. Those from `Core::callDepth` on are over.
  std::vector<Call> calls_;
};

} // namespace rc
