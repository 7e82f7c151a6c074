#include "runtime/process/program.h"

#include "runtime/process/borrowed_rc.h"
#include "runtime/process/lent_files.h"
#include "runtime/process/plan9/plan9.h"
#include "runtime/process/shell.h"

#include <functional>

namespace rc {
namespace {

using Launcher = decltype(&rc_host::spawn);

/// Whether the failure is a reason to try the next directory, and not the system's own trouble.
bool concernsFile(int failure) {
  return failure != -EAGAIN && failure != -ENOMEM && failure != -EMFILE && failure != -ENFILE &&
         failure != -E2BIG && failure != -EBADF;
}

/// Tries each candidate. Returns a process id, or why the last one failed.
int tryCandidates(Shell& shell, Launcher launcher, const std::string& name, List arguments,
                  const char* shownName) {
  LentFiles lent(shell);
  if (int failure = lent.translateArguments(name, arguments))
    return failure;
  std::vector<char*> argv;
  argv.reserve(arguments.count + 2);
  argv.push_back(const_cast<char*>(shownName));
  Size size = name.size();
  for (const Word& argument : arguments) {
    argv.push_back(const_cast<char*>(argument.data()));
    // One string of this size is too long however little goes with it.
    size += argument.size() < 128 * 1024 ? argument.size() + 1 + sizeof(char*) : 1 << 30;
  }
  argv.push_back(nullptr);
  rc_program program{.argv = argv.data(),
                     // A guest cannot know what its host catches.
                     .caught_signals = shell.lineage.isGuest ? ~uint64_t{0} : shell.signals.noted(),
                     .ignored_signals = shell.signals.onceIgnored()};

  int result = 0;
  for (std::string& file : shell.searchPath.candidates(name)) {
    result = lent.translateProgram(file);
    if (result == 0) {
      const std::vector<rc_mapping> mappings = shell.descriptors.mappings();
      program.mappings = mappings.data();
      program.mapping_count = mappings.size();
      program.path = file.c_str();
      program.envp = shell.plan9 ? shell.plan9->environmentOfProgram() : shell.environment.block();
      do {
        warnOfOversized(shell);
        result = shell.host.retry(launcher, &program);
      } while (result == -E2BIG &&
               (program.envp = shell.environment.shrinkBlock(shell.host, size)));
    }
    if (result > 0 || !concernsFile(result))
      break;
  }
  return result;
}

/// The same, with all that must come before and after. The program may be the whole of `stage`.
int start(Shell& shell, Launcher launcher, const std::string& name, const Value& arguments,
          const char* shownName, Subshell* stage) {
  shell.signals.actOnUnhandled();
  shell.jobs.reapSome();
  shell.signals.expectChildren();
  Handover handover(shell);
  int pid = handover.prepare(shell.descriptors.inMemoryAt(shell.descriptors.mark()));
  if (pid == 0) {
    shell.notify(&Observer::launch, std::cref(name), arguments, launcher == &rc_host::exec);
    pid = tryCandidates(shell, launcher, name, arguments, shownName);
  }
  if (pid > 0)
    handover.finishInParent(stage);
  return pid;
}

} // namespace

int spawnProgram(Shell& shell, const std::string& file, const char* name, const Value& arguments) {
  prepareLaunch(shell, arguments, Launch::AsChild);
  return start(shell, &rc_host::spawn, file, arguments, name, nullptr);
}

Progress startProgram(Shell& shell, const std::string& name, const Value& arguments,
                      Launch launch) {
  settlePid(shell);
  const bool inPlace = prepareLaunch(shell, arguments, launch) == Launch::InPlace;
  if (!inPlace || !shell.subshell || !shell.subshell->prepareHandOver())
    mayBlock(shell);
  Subshell* subshell = shell.subshell;
  Subshell* stage = inPlace && subshell && subshell->isStage() ? subshell : nullptr;
  int pid = start(shell, inPlace && !subshell ? &rc_host::exec : &rc_host::spawn, name, arguments,
                  name.c_str(), stage);
  if (pid < 0) {
    writeTo(shell, 2, name + ": " + errorText(pid) + "\n");
    shell.notify(&Observer::failToLaunch);
    return Ending{1};
  }
  if (stage) {
    stage->handOver(pid);
    return StillRunning{};
  }
  Ending ending = awaitChild(shell, pid);
  if (inPlace)
    return ending;
  if (ending.signal != 0)
    reportSignal(shell, shell.descriptors.get(2), pid, ending);
  makeWayForStragglers(shell);
  return ending;
}

} // namespace rc
