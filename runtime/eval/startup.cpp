#include "runtime/eval/startup.h"

#include "runtime/eval/command.h"
#include "runtime/eval/functions.h"
#include "runtime/eval/reader.h"
#include "runtime/process/plan9/plan9.h"
#include "runtime/process/shell.h"
#include "runtime/tools/mode.h"

#include <sys/resource.h>
#include <unistd.h>

namespace rc {
namespace {

void setDefault(Shell& shell, std::string_view name, List value) {
  if (Symbol& variable = shell.symbols[name]; variable.value.count == 0)
    shell.variables.assign(variable, std::move(value));
}

/// As rc(1) has it. `$PATH` stays unset, so that other programs use their own defaults.
void setDefaultPath(Shell& shell) {
  static constexpr Word directories[] = {word("."), word("/bin")};
  if (shell.path.value.count == 0)
    shell.variables.assignPathAlone(value(directories));
}

/// werc finds its tools through `$PLAN9`, which plan9port's rc always sets.
void setPlan9(Shell& shell) {
  Symbol& variable = shell.symbols["PLAN9"];
  if (shell.toolMode != ToolMode::NineBase)
    for (const std::string_view root : {plan9portRoot, nineBaseRoot})
      if (variable.value.count == 0 &&
          shell.host.retry(&rc_host::access, std::string(root).c_str(), F_OK) == 0)
        shell.variables.assign(variable, List(root));
  // An empty list would make an error of `$PLAN9/bin`.
  if (hasPlan9Tools(shell.toolMode))
    setDefault(shell, "PLAN9", List(builtInRoot(shell.toolMode)));
}

/// Returns how the shell is to end, and whether `sigexit` is to run first.
EndShell runUntilEnd(Shell& shell, Body body) {
  Checkpoint start(shell);
  try {
    guardMemory(shell, [&] { shell.stack.withRoom(body); });
    return {{exitCode(*shell.status->value.begin())}, shell.star.value, true};
  } catch (EndShell& end) {
    start.restore(shell);
    return std::move(end);
  }
}

/// plan9port follows a script with `exit $status`. That shows if `exit` is a function, or
/// complains.
void runFinalExit(Shell& shell) {
  const Symbol* exit = shell.symbols.find("exit");
  if ((exit && exit->isFunction) || shell.status->value.count > 1)
    run(shell, shell.symbols["exit"], shell.status->value, /*flags=*/0);
}

} // namespace

void startShell(Shell& shell, char** envp, std::string_view flags, std::string_view program) {
  shell.signals.runHandlersWith(runHandler);
  shell.environment.import(envp);
  setStartingState(shell, flags, program, needProcess(shell));
  if (!shell.flag('p'))
    importFunctions(shell);
}

void setStartingState(Shell& shell, std::string_view flags, std::string_view program,
                      OwnProcess process) {
  for (char letter : flags)
    shell.setFlag(letter, true, process);
  setStartingVariables(shell, program, numberWord(shell.host.call(&rc_host::getpid)));
}

void setStartingVariables(Shell& shell, std::string_view program, List pid) {
  auto assign = [&](std::string_view name, List value) {
    shell.variables.assign(shell.symbols[name], std::move(value));
  };
  static constexpr Word safePath[] = {word("/bin"), word("/usr/bin")};
  if (shell.flag('p'))
    assign("path", value(safePath));
  else if (const Value& inherited = shell.symbols["PATH"].value; inherited.count > 0)
    assign("PATH", inherited);
  else
    setDefaultPath(shell);
  assign("pid", std::move(pid));
  assign("rcname", List(program));
  assign("cflag", {});
  shell.setStatus("");

  setDefault(shell, "home", shell.symbols["HOME"].value);
  setDefault(shell, "home", value("/"));
  setDefault(shell, "ifs", value(" \t\n"));
  setDefault(shell, "prompt", value("% "));
  if (Symbol& prompt = shell.symbols["prompt"]; prompt.value.count == 1)
    shell.variables.append(prompt, value("\t"));
  setPlan9(shell);
  if (shell.plan9)
    shell.plan9->setDefaults();
}

void setArguments(Shell& shell, std::string_view name, List arguments) {
  shell.variables.assign(shell.symbols["0"], List(name));
  shell.variables.assign(shell.star, std::move(arguments));
}

List borrowWords(char** words) {
  ListBuilder list;
  for (; *words; ++words)
    list.add(Word::borrow(*words, std::strlen(*words)));
  return list.finish();
}

void adoptProcessStack(Shell& shell) {
  uint64_t limits[2] = {};
  shell.host.retry(&rc_host::getrlimit, RLIMIT_STACK, limits);
  shell.stack.adopt(limits[0]);
}

void runCompiled(Shell& shell, const CompiledScript& script) {
  asNestedInput(shell, [&] {
    script.code(&shell);
    beforeLine(shell);
  });
}

Ending runToEnd(Shell& shell, Body body) {
  EndShell end = runUntilEnd(shell, [&] {
    body();
    abi::rc_poll(&shell, false);
    runFinalExit(shell);
  });
  if (!end.runsSigexit || !cleanUpOf(shell))
    return end.ending;
  Symbol& sigexit = shell.symbols["sigexit"];

  // It runs once, under another name, however it ends.
  Symbol handler("sigexit");
  handler.function = sigexit.function;
  define(shell, sigexit, nullptr, needProcess(shell));
  store(shell.star.value, std::move(end.arguments));
  if (end.ending.signal != 0)
    shell.setStatus(end.ending.status());
  bool returned = false;
  EndShell second = runUntilEnd(shell, [&] {
    runHandler(shell, handler);
    returned = true;
  });
  return returned ? end.ending : second.ending;
}

} // namespace rc
