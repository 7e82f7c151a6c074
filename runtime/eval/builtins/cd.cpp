// cd [directory]
#include "runtime/eval/builtins/builtin.h"
#include "runtime/process/shell.h"

#include <fcntl.h>

namespace rc::builtins {
namespace {

int changeDirectory(Shell& shell, const std::string& path, OwnProcess process) {
  if (shell.lineage.isGuest && !shell.lineage.startingDirectory) {
    int fd = shell.host.retry(&rc_host::open, ".", O_PATH | O_DIRECTORY, 0);
    if (fd < 0)
      return fd;
    shell.lineage.startingDirectory = OwnedFd(shell.descriptors, fd);
  }
  if (int failure = shell.space.changeDirectory(path.c_str(), process))
    return failure;
  // rc sets no $PWD, but programs believe one that it has inherited.
  if (Symbol& variable = shell.symbols["PWD"]; variable.value.count > 0 || variable.bindings > 0) {
    std::string directory;
    bool known = shell.space.workingDirectory(directory) == 0;
    shell.variables.replaceEverywhere(variable, known ? List(directory) : List(), process);
  }
  return 0;
}

int search(Shell& shell, std::string_view name, OwnProcess process) {
  const Value& cdpath = shell.symbols["cdpath"].value;
  if (cdpath.count == 0 || name.starts_with('/'))
    return changeDirectory(shell, std::string(name), process);
  int failure = 0;
  for (const Word& entry : cdpath) {
    std::string_view parent = textOf(entry);
    std::string path = std::string(parent).append(parent.empty() ? "" : "/").append(name);
    if (failure = changeDirectory(shell, path, process); failure == 0) {
      if (!parent.empty() && parent != ".")
        complain(shell, path + "\n");
      break;
    }
  }
  return failure;
}

} // namespace

void cd(Shell& shell, List&& arguments, long) {
  const OwnProcess process = needProcess(shell);
  shell.setStatus("can't cd");
  const Value& home = shell.symbols["home"].value;
  if (arguments.count > 1)
    return reportFailure(shell, "Usage: cd [directory]\n");
  if (arguments.count == 0 && home.count == 0)
    return reportFailure(shell, "Can't cd -- $home empty\n");
  std::string name(firstOf(arguments.count > 0 ? arguments : home));
  if (int failure = arguments.count > 0 ? search(shell, name, process)
                                        : changeDirectory(shell, name, process))
    return reportFailure(shell, "Can't cd " + name + ": " + errorText(failure) + "\n");
  shell.setStatus("");
}

} // namespace rc::builtins
