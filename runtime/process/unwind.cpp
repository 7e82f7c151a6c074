#include "runtime/process/unwind.h"

#include "runtime/process/plan9/plan9.h"
#include "runtime/process/shell.h"

#include <unistd.h>

namespace rc {
namespace {

[[noreturn]] void endShell(Shell& shell, Ending ending, bool runsSigexit) {
  // `sigexit` may not make a success of an error.
  if (shell.lineage.hasFailed && ending.succeeded())
    ending.code = 1;
  runsSigexit = runsSigexit && !shell.lineage.role && cleanUpOf(shell);
  if (!runsSigexit && !shell.lineage.isGuest)
    endProcess(shell, ending);
  releaseFrames(shell, nullptr);
  throw EndShell{ending, shell.star.value, runsSigexit};
}

[[noreturn]] void leave(Shell& shell, Ending ending, bool runsSigexit) {
  if (Subshell* subshell = shell.subshell) {
    subshell->ending = ending;
    releaseFrames(shell, subshell->checkpoint.activation.frame);
    throw LeaveSubshell{subshell};
  }
  endShell(shell, ending, runsSigexit);
}

[[noreturn]] void leaveAfterError(Shell& shell) {
  if (shell.lineage.recovery && !shell.subshell)
    abandonCommand(shell, List("error"), false);
  shell.lineage.hasFailed |= !shell.subshell;
  shell.setStatus("error");
  exitShell(shell);
}

void complainWithPlace(Shell& shell, std::string_view message, std::string_view subject) {
  std::string text(subject);
  text += subject.data() ? ": rc" : "rc";
  if (const auto [line, file] = shell.place; file < shell.files.size())
    text += " (" + shell.files[file] + (line ? ":" + std::to_string(line) : "") + ")";
  complain(shell, text.append(": ").append(message).append("\n"));
}

} // namespace

Checkpoint::Checkpoint(Shell& shell)
    : activation(shell), variables(shell.variables.snapshot()),
      descriptors(shell.descriptors.mark()), pipelines(shell.pipelines.open.size()) {}

void Checkpoint::restore(Shell& shell) const {
  while (shell.pipelines.open.size() > pipelines)
    abandonPipeline(shell);
  shell.variables.unwindTo(variables);
  shell.descriptors.restore(descriptors);
  static_cast<Activation&>(shell) = activation;
}

void Checkpoint::rollBack(Shell& shell) const {
  restore(shell);
  shell.variables.rollBack(variables);
}

void releaseFrames(Shell& shell, const Value* frame) {
  while (shell.frame != frame) {
    RC_INVARIANT(shell.frame, "a checkpoint's frame is in the chain");
    for (Size i = 1; i <= shell.frame->count; ++i)
      abi::rc_drop(shell.frame + i);
    abi::rc_leave(&shell, shell.frame);
  }
}

void exitShell(Shell& shell) {
  noteCutShort(shell);
  leave(shell, {exitCode(*shell.status->value.begin())}, true);
}

void exitReplaced(Shell& shell, Ending ending) { leave(shell, ending, false); }

void endBySignal(Shell& shell, int signal) { endShell(shell, {0, signal}, true); }

void abandonCommand(Shell& shell, List status, bool interrupted) {
  releaseFrames(shell, shell.lineage.recovery->activation.frame);
  throw AbandonCommand{std::move(status), interrupted};
}

void endProcess(Shell& shell, Ending ending) {
  shell.notify(&Observer::end);
  shell.space.tidy();
  if (shell.plan9 && shell.plan9->isWriting())
    shell.plan9->catchUp();
  if (ending.signal != 0)
    shell.signals.die(ending.signal);
  // The signal may be blocked.
  int code = ending.signal != 0 ? 128 + ending.signal : ending.code;
  shell.host.call(&rc_host::exit, code);
  _exit(code);
}

void complain(Shell& shell, std::string_view text) {
  const int fd = shell.descriptors.inheritedFd(2);
  shell.signals.guardWrites();
  while (fd >= 0 && !text.empty()) {
    long written = shell.host.write(fd, text);
    if (written == -EINTR)
      shell.signals.actOnFatal();
    else if (written < 0)
      return;
    text.remove_prefix(std::max(written, 0L));
  }
}

void warn(Shell& shell, std::string_view message, std::string_view subject) {
  complainWithPlace(shell, message, subject);
  shell.notify(&Observer::warn, /*concernsLength=*/false);
}

void fail(Shell& shell, std::string_view message, std::string_view subject) {
  warn(shell, message, subject);
  leaveAfterError(shell);
}

void failOnLength(Shell& shell, std::string_view message) {
  complainWithPlace(shell, message, {});
  shell.notify(&Observer::warn, /*concernsLength=*/true);
  leaveAfterError(shell);
}

void failSystem(Shell& shell, std::string_view message, long failure, std::string_view subject) {
  fail(shell, std::string(message) + ": " + errorText(failure), subject);
}

void guardMemory(Shell& shell, Body body) {
  Value* frame = shell.frame;
  try {
    body();
  } catch (const std::bad_alloc&) {
    // The frames above are gone, and their temporaries with them.
    shell.frame = frame;
    complain(shell, "rc: out of memory\n");
    leaveAfterError(shell);
  }
}

} // namespace rc
