#include "runtime/process/unwind.h"

#include "runtime/process/shell.h"

#include <unistd.h>

namespace rc {
namespace {

[[noreturn]] void endShell(Shell& shell, Ending ending, bool runsSigexit) {
  runsSigexit = runsSigexit && !shell.isChild && cleanUpOf(shell);
  if (!runsSigexit && !shell.isGuest)
    endProcess(shell, ending);
  releaseFrames(shell, nullptr);
  throw EndShell{ending, shell.star.value, runsSigexit};
}

[[noreturn]] void leave(Shell& shell, Ending ending, bool runsSigexit) {
  if (Subshell* subshell = shell.subshell) {
    subshell->ending = ending;
    releaseFrames(shell, subshell->checkpoint.frame);
    throw LeaveSubshell{subshell};
  }
  endShell(shell, ending, runsSigexit);
}

[[noreturn]] void leaveAfterError(Shell& shell) {
  if (shell.recovery && !shell.subshell)
    abandonCommand(shell, List("error"), false);
  shell.setStatus("error");
  exitShell(shell);
}

} // namespace

Checkpoint::Checkpoint(Shell& shell)
    : frame(shell.frame), variables(shell.variables.mark()), descriptors(shell.descriptors.mark()),
      arguments(shell.star.value), pipelines_(shell.pipelines.size()), callDepth_(shell.callDepth),
      place_(shell.place), strict_(shell.strict) {}

void Checkpoint::restore(Shell& shell) const {
  while (shell.pipelines.size() > pipelines_)
    abandonPipeline(shell);
  shell.variables.unbindTo(variables);
  shell.descriptors.restore(descriptors);
  store(shell.star.value, arguments);
  shell.frame = frame;
  shell.callDepth = callDepth_;
  shell.place = place_;
  shell.setStrict(strict_);
}

void releaseFrames(Shell& shell, const Value* frame) {
  while (shell.frame != frame) {
    for (Size i = 1; i <= shell.frame->count; ++i)
      abi::rc_drop(shell.frame + i);
    abi::rc_leave(&shell, shell.frame);
  }
}

void exitShell(Shell& shell) { leave(shell, {exitCode(*shell.status->value.begin())}, true); }

void exitReplaced(Shell& shell, Ending ending) { leave(shell, ending, false); }

void endBySignal(Shell& shell, int signal) { endShell(shell, {0, signal}, true); }

void abandonCommand(Shell& shell, List status, bool interrupted) {
  releaseFrames(shell, shell.recovery->frame);
  throw AbandonCommand{std::move(status), interrupted};
}

void endProcess(Shell& shell, Ending ending) {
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
  std::string text(subject);
  text += subject.data() ? ": rc" : "rc";
  if (Size file = shell.place >> 32; file < shell.files.size()) {
    auto line = static_cast<std::uint32_t>(shell.place);
    text += " (" + shell.files[file] + (line ? ":" + std::to_string(line) : "") + ")";
  }
  complain(shell, text.append(": ").append(message).append("\n"));
}

void fail(Shell& shell, std::string_view message, std::string_view subject) {
  warn(shell, message, subject);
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
