// rfork [nNeEsfFm]
#include "runtime/eval/builtins/builtin.h"
#include "runtime/eval/functions.h"
#include "runtime/process/plan9/plan9.h"
#include "runtime/process/shell.h"

#include <algorithm>

namespace rc::builtins {
namespace {

void clearEnvironment(Shell& shell, OwnProcess process) {
  constexpr std::string_view needed[] = {"*",   "0",    "PATH",   "home",   "ifs",
                                         "pid", "path", "prompt", "rcname", "status"};
  std::vector<Symbol*> names;
  shell.symbols.forEach([&](Symbol& name) { names.push_back(&name); });
  for (Symbol* name : names) {
    if (std::find(needed, std::end(needed), name->name) == std::end(needed))
      shell.variables.replaceEverywhere(*name, {}, process);
    if (name->function)
      define(shell, *name, nullptr, process);
  }
}

int apply(Shell& shell, char flag, OwnProcess process) {
  if (shell.plan9 && (flag == 'e' || flag == 'E'))
    shell.plan9->separateEnvironment(flag == 'E', process);
  switch (flag) {
  case 'n': {
    if (shell.plan9) {
      shell.space.binds.separate(process);
      return 0;
    }
    // A process with no right to mount has nothing to isolate. In a chroot that is not a mount
    // point, it has its own copy of the mounts, which is all that Linux allows.
    int failure = shell.host.retry(&rc_host::isolate_mounts);
    bool isDenied = failure == -EPERM || failure == -EACCES || failure == -ENOSYS;
    return isDenied || failure == -EINVAL ? 0 : failure;
  }
  case 's': {
    // The leader of a session leads its group already.
    int failure = shell.host.retry(&rc_host::start_process_group);
    return failure == -EPERM ? 0 : failure;
  }
  case 'F':
    return shell.descriptors.closeAboveStandard(process);
  case 'E':
    clearEnvironment(shell, process);
    return 0;
  default:
    return 0;
  }
}

} // namespace

void rfork(Shell& shell, List&& arguments, long) {
  std::string_view flags = arguments.count == 0 ? "ens" : firstOf(arguments);
  auto refuse = [&](const std::string& reason) {
    reportFailure(shell, "rfork: " + reason + "\n");
    shell.setStatus("rfork failed");
  };
  if (arguments.count > 1 || flags.find_first_not_of("nNeEsfFm") != std::string_view::npos) {
    reportFailure(shell, "Usage: rfork [nNeEsfF]\n");
    return shell.setStatus("rfork usage");
  }
  if (Size at = flags.find_first_of("Nm"); at != std::string_view::npos)
    return refuse(std::string("flag ") + flags[at] + " has no meaning on Linux");
  if (flags.find_first_not_of(shell.plan9 ? "f" : "ef") == std::string_view::npos)
    return shell.setStatus("");
  const OwnProcess process = needProcess(shell);
  if (shell.lineage.isGuest && flags.find('F') != std::string_view::npos)
    return refuse("flag F would close the descriptors of the host program");
  for (char flag : flags)
    if (int failure = apply(shell, flag, process))
      return refuse(std::string("flag ") + flag + ": " + errorText(failure));
  shell.setStatus("");
}

} // namespace rc::builtins
