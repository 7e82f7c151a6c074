// An interactive shell shares its process with the switch, which must know of some of its system
// calls. It learns of them through the host table, so scripts pay nothing.
#pragma once

namespace rc {

struct Shell;

/// Must come before the shell starts.
void oversee(Shell& shell);

/// Gets the process when the shell has ended, unless a signal ended it.
class Heir {
public:
  /// While this holds, `exec` runs its program as a child, and the shell ends with that.
  virtual bool needsProcess() const = 0;
  virtual void inheritProcess() = 0;

protected:
  ~Heir() = default;
};

void leaveProcessTo(Heir& successor);

} // namespace rc
