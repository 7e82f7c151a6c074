#include "runtime/eval/child_rc.h"

#include "runtime/eval/command_line.h"
#include "runtime/eval/functions.h"
#include "runtime/eval/startup.h"
#include "runtime/process/borrowed_rc.h"
#include "runtime/process/plan9/plan9.h"
#include "runtime/tools/mode.h"

namespace rc {
namespace {

/// Leaves what a new rc would have: the environment, and nothing else.
void startAfresh(Shell& shell, std::string_view flags, std::string_view program) {
  const OwnProcess process = needProcess(shell);
  if (shell.plan9)
    shell.plan9->startAfresh(process);
  else
    shell.startAfresh(process);
  setStartingState(shell, flags, program, process);

  std::vector<Symbol*> changed;
  shell.symbols.forEach([&](Symbol& name) {
    if (name.function && (shell.flag('p') || name.function->strict != shell.flag('e')))
      changed.push_back(&name);
  });
  for (Symbol* name : changed) {
    name->function->strict = shell.flag('e');
    define(shell, *name, shell.flag('p') ? nullptr : name->function, process);
  }
  define(shell, shell.symbols["sigexit"], nullptr, process);
}

Ending runAsChild(Shell& shell, std::string_view flags, std::string_view program, Launch launch,
                  Body body) {
  auto runChild = [&] {
    const Jobs::Scope ownJobs(shell.jobs);
    return runToEnd(shell, [&] {
      runScript(shell, [&] { shell.descend({Callee::Kind::ChildRc, "rc"}, body); });
    });
  };
  auto becomeRc = [&]() -> Ending {
    startAfresh(shell, flags, program);
    endProcess(shell, runChild());
  };
  auto borrow = [&] {
    const BorrowedRc rc(shell, flags);
    setStartingVariables(shell, program, rc.placeholder());
    const Ending ending = runChild();
    if (!shell.subshell)
      endProcess(shell, ending);
    return ending;
  };

  const bool hasSubshellToSpare =
      launch == Launch::InPlace && shell.subshell && !shell.subshell->rc;
  if ((launch == Launch::AsChild || hasSubshellToSpare) && BorrowedRc::isPossible(shell, flags))
    return hasSubshellToSpare ? borrow()
                              : runAwaited(shell, [&] { shell.setStatus(borrow().status()); });
  if (launch == Launch::AsChild || (shell.plan9 && shell.plan9->isWriting()))
    return runAwaited(shell, becomeRc, /*forkAtOnce=*/true);
  return becomeRc();
}

} // namespace

std::optional<Ending> runChildRc(Shell& shell, Symbol& name, const Value& arguments,
                                 Launch launch) {
  if (name.script) {
    const CompiledScript& script = *name.script;
    return runAsChild(shell, script.flags, "rc", launch, [&] {
      setArguments(shell, name.name, arguments);
      runCompiled(shell, script);
    });
  }

  using Kind = SearchPath::RcKind;
  bool builtIn = namesBuiltInRc(shell.toolMode, name.name);
  // A script that starts itself again and again needs execve to shed the frames of the last time.
  constexpr Size longLineage = 100;
  if (!builtIn && shell.lineage.generation + shell.callDepth > longLineage)
    return std::nullopt;
  Kind kind = builtIn ? Kind::Rcsh : shell.searchPath.rcKindOf(name.name);
  CommandLine commandLine(name.name, arguments);
  if (kind == Kind::Other || !commandLine.error.empty() || isInteractive(shell, commandLine))
    return std::nullopt;
  // These would show the commands of plan9port's own start-up file.
  if (kind == Kind::Plan9 && commandLine.flags.find_first_of("xsV") != std::string::npos)
    return std::nullopt;
  return runAsChild(shell, commandLine.flags, name.name, launch,
                    [&] { runOperands(shell, commandLine, kind == Kind::Plan9); });
}

Ending runFileAsChildRc(Shell& shell, std::string_view file, std::string_view flags,
                        const Value& arguments, Launch launch) {
  ListBuilder words;
  words.add("--");
  words.add(file);
  for (const Word& argument : arguments)
    words.add(argument);
  CommandLine commandLine("rc", words.finish());
  return runAsChild(shell, flags, "rc", launch,
                    [&] { runOperands(shell, commandLine, /*searchesPath=*/false); });
}

} // namespace rc
