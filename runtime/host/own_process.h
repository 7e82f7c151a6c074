#pragma once

namespace rc {

struct Shell;

/// Proof that the running code has its process to itself, and has not borrowed its parent's.
/// Whatever a subshell could not undo takes one, and only `needProcess` makes one.
class OwnProcess {
  OwnProcess() = default;
  friend OwnProcess needProcess(Shell& shell);
};

} // namespace rc
