// Leaving early: `exit`, errors and signals.
//
// The process just ends if nothing needs to happen first. Otherwise one C++ exception passes
// through compiled and evaluated frames, which own nothing, to a `Checkpoint`.
#pragma once

#include "runtime/host/descriptors.h"
#include "runtime/process/pipeline.h"
#include "runtime/state/variables.h"
#include "runtime/value/body.h"
#include "runtime/value/status.h"

namespace rc {

struct Subshell;

/// All that a half-finished command can leave behind, as it was before the command.
class Checkpoint {
public:
  explicit Checkpoint(Shell& shell);
  /// Undoes temporaries, redirections and calls. Assignments and `$status` stay.
  void restore(Shell& shell) const;
  /// Undoes those too, which must have been made in a subshell with no process.
  void rollBack(Shell& shell) const;

  const Activation activation;
  const Variables::Snapshot variables;
  const Descriptors::Mark descriptors;
  const Size pipelines;
};

/// Caught by the subshell that it names.
struct LeaveSubshell {
  Subshell* target;
};

/// Caught by the prompt of an interactive shell.
struct AbandonCommand {
  List status;
  bool interrupted;
};

/// Caught by the shell's entry point.
struct EndShell {
  Ending ending;
  /// The `$*` that `sigexit` is to see.
  List arguments;
  bool runsSigexit;
};

/// Releases the temporaries of compiled frames down to `frame`, just before a throw passes them.
void releaseFrames(Shell& shell, const Value* frame);

/// Ends the script, or the subshell that this is in, with `$status`.
[[noreturn]] void exitShell(Shell& shell);
/// The same after `exec`, which does not run `sigexit`.
[[noreturn]] void exitReplaced(Shell& shell, Ending ending);
[[noreturn]] void endBySignal(Shell& shell, int signal);
[[noreturn]] void abandonCommand(Shell& shell, List status, bool interrupted);
[[noreturn]] void endProcess(Shell& shell, Ending ending);

/// Writes to the standard error that the shell started with, whatever is redirected. It needs no
/// memory.
void complain(Shell& shell, std::string_view text);
/// `rc (FILE:LINE): message`, after `subject: ` if there is one.
void warn(Shell& shell, std::string_view message, std::string_view subject = {});
/// A run-time error: the warning, and then the end of the script, subshell or interactive command.
[[noreturn]] void fail(Shell& shell, std::string_view message, std::string_view subject = {});
/// The same for a list that has too few words, or too many.
[[noreturn]] void failOnLength(Shell& shell, std::string_view message);
/// `message: the text for the negated errno value`
[[noreturn]] void failSystem(Shell& shell, std::string_view message, long failure,
                             std::string_view subject = {});

/// Runs `body`, turning a failure to allocate into a run-time error.
void guardMemory(Shell& shell, Body body);

} // namespace rc
