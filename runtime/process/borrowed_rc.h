// A child rc that starts in its parent's process, as a subshell does, and forks only if it must.
#pragma once

#include "runtime/process/shell.h"

namespace rc {

/// Makes the innermost subshell, which has no process, a new rc for as long as this lives.
///
/// It has no id until it has a process, so it forks before anyone can see its `$pid`: before the
/// variable is read, and before it or a subshell of its own starts another process.
class BorrowedRc {
public:
  /// Whether nothing but variables, flags and descriptors would set a new rc apart.
  static bool isPossible(Shell& shell, std::string_view flags);

  BorrowedRc(Shell& shell, std::string_view flags);
  BorrowedRc(const BorrowedRc&) = delete;
  ~BorrowedRc();

  /// Stands in `$pid` meanwhile.
  const List& placeholder() const { return placeholder_; }

  /// In the child of the subshell's fork.
  void takeProcess();

private:
  Shell& shell_;
  Subshell& subshell_;
  Variables::Floor floor_;
  Descriptors::Inheritance inheritance_;
  Flags parentFlags_;
  /// Too long to be inline, so that no copy of its text is the same list.
  List placeholder_{"an rc that has no process"};
};

/// Makes sure that `$pid` is a number.
void settlePid(Shell& shell);

/// The value of a variable, for a script to see.
inline const Value& read(Shell& shell, const Symbol& variable) {
  if (&variable == &shell.pid)
    settlePid(shell);
  return variable.value;
}

} // namespace rc
