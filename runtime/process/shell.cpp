#include "runtime/process/shell.h"

#include <algorithm>

namespace rc {

unsigned Setup::numberOfFile(std::string_view name) {
  Size index = std::find(files.begin(), files.end(), name) - files.begin();
  if (index == files.size())
    files.emplace_back(name);
  return index;
}

Flags flagsNamed(std::string_view letters) {
  Flags flags;
  for (const unsigned char letter : letters)
    flags[letter] = true;
  return flags;
}

Shell::Shell(const rc_host* given)
    : Core{}, Setup(given), ControlState(*this, host), Names(*this, host, stack),
      ProcessState(*this) {}

void Shell::setFlag(char letter, bool on, OwnProcess) {
  flags_[static_cast<unsigned char>(letter)] = on;
  updateAttention();
}

Flags Shell::exchangeFlags(const Flags& flags) {
  const Flags old = std::exchange(flags_, flags);
  updateAttention();
  return old;
}

void Shell::updateAttention() {
  attention = timeSlice.owner || flag('x');
  // In this order, a signal that comes meanwhile is not overlooked.
  if (signals.anyPending())
    attention = 1;
}

void Shell::setSubshell(Subshell* innermost) {
  subshell = innermost;
  variables.logWritesFor(innermost ? innermost->serial : 0);
  host.setLent(innermost != nullptr);
}

void Shell::startAfresh(OwnProcess process) {
  if (int failure = descriptors.commit(process))
    failSystem(*this, "can't start rc", failure);
  Names::startAfresh(process);
  warnOfOversized(*this);
  becomeChild(std::nullopt, lineage.generation);
  pipelines = {};
  flags_.reset();
  // The native stack still holds the parent's frames, so the depth carries over.
  static_cast<Activation&>(*this) = {.callDepth = callDepth, .place = place};
  updateAttention();
}

void Shell::failTooDeep() {
  fail(*this, "call depth exceeds the limit of " + std::to_string(maxCallDepth));
}

void warnOfOversized(Shell& shell) {
  for (const std::string& name : shell.environment.takeOversized())
    warn(shell, "warning: " + name + " is too big for the environment of a program");
}

void abi::rc_slow_assign(Context sh, Name name, Take list) {
  shellOf(sh).variables.assign(static_cast<Symbol&>(*name), List::adopt(*list));
}

void abi::rc_slow_bind(Context sh, Name name, Take list) {
  shellOf(sh).variables.bind(static_cast<Symbol&>(*name), List::adopt(*list));
}

void abi::rc_slow_unbind(Context sh) { shellOf(sh).variables.unbind(); }

void abi::rc_slow_next(Context sh, Name name, Cursor list) {
  shellOf(sh).variables.assign(static_cast<Symbol&>(*name), List((*list)[0]));
  dropFront(*list, 1);
}

void abi::rc_slow_poll(Context sh, Bool checked) {
  Shell& shell = shellOf(sh);
  shell.notify(&Observer::pause, /*isBetweenCommands=*/true);
  if (shell.signals.anyPending()) {
    shell.signals.actOnAll();
    shell.updateAttention();
  }
  if (checked && shell.strict && !rc_succeeded(sh)) {
    shell.notify(&Observer::exitByFlag);
    exitShell(shell);
  }
  spendTimeSlice(shell, 1);
}

} // namespace rc
