#include "runtime/process/shell.h"

#include <algorithm>

namespace rc {

Shell::Shell(const rc_host* given) : Core{}, host(given) {
  stamp = 1;
  status = &symbols["status"];
  arguments = &star;
  path.mirrored = symbols["PATH"].mirrored = true;
}

void Shell::setFlag(char letter, bool on) {
  flags[static_cast<unsigned char>(letter)] = on;
  updateAttention();
}

void Shell::updateAttention() {
  attention = strict || hurried || flag('x');
  // In this order, a signal that comes meanwhile is not overlooked.
  if (signals.anyPending())
    attention = 1;
}

Size Shell::placeOf(std::string_view file) {
  Size index = std::find(files.begin(), files.end(), file) - files.begin();
  if (index == files.size())
    files.emplace_back(file);
  return index << 32;
}

void Shell::failTooDeep() {
  fail(*this, "call depth exceeds the limit of " + std::to_string(maxCallDepth));
}

void attend(Shell& shell, bool checked) {
  if (shell.signals.anyPending()) {
    shell.signals.actOnAll();
    shell.updateAttention();
  }
  if (checked && shell.strict && !abi::rc_succeeded(&shell))
    exitShell(shell);
  spendTimeSlice(shell, 1);
}

} // namespace rc
