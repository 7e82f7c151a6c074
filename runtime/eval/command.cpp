#include "runtime/eval/command.h"

#include "frontend/printer.h"
#include "runtime/eval/builtins/builtin.h"
#include "runtime/eval/child_rc.h"
#include "runtime/eval/functions.h"
#include "runtime/eval/nine.h"
#include "runtime/eval/script_file.h"
#include "runtime/eval/tool_runner.h"
#include "runtime/process/plan9/plan9.h"
#include "runtime/process/program.h"
#include "runtime/process/shell.h"
#include "runtime/tools/mode.h"
#include "runtime/value/clean_name.h"

namespace rc {
namespace {

[[gnu::noinline]] void trace(Shell& shell, const Symbol& name, const Value& arguments) {
  std::string text;
  appendQuoted(text, name.name, Quoting::Readable);
  for (const Word& argument : arguments)
    appendQuoted(text += ' ', textOf(argument), Quoting::Readable);
  complain(shell, text += '\n');
}

Launch launchFor(const Shell& shell, long flags) {
  // Under flag e, the test of the status is still to come.
  if (!(flags & LastAct) || ((flags & Checked) && shell.strict))
    return Launch::AsChild;
  const bool reportsSignals = !shell.subshell && shell.lineage.role == Subshell::Role::LaterStage;
  return reportsSignals ? Launch::AsChild : Launch::InPlace;
}

} // namespace

const CompiledScript* findScript(const Shell& shell, std::string_view name) {
  if (shell.scripts.size() < 2)
    return nullptr;
  std::string clean = cleanName(name);
  for (const CompiledScript& script : std::span(shell.scripts).subspan(1))
    if (!clean.empty() && script.name == clean)
      return &script;
  return nullptr;
}

Symbol& classify(Shell& shell, Symbol& name) {
  if (std::exchange(name.classified, true))
    return name;
  name.builtin = builtins::find(name.name);
  name.script = findScript(shell, name.name);
  if (shell.toolMode != ToolMode::None) {
    std::string_view base = baseName(name.name);
    name.tool = shell.plan9 ? findNineFrontTool(name.name) : nullptr;
    if (!name.tool)
      name.tool = tools::find(base);
    name.namesShell = base == "rc" || base == "rcsh";
  }
  return name;
}

bool isProgram(Shell& shell, Symbol& name) {
  return !name.function && !classify(shell, name).builtin;
}

Progress runProgram(Shell& shell, Symbol& name, const Value& arguments, Launch launch) {
  if (name.script || name.namesShell)
    if (std::optional ending = runChildRc(shell, name, arguments, launch))
      return *ending;
  if (shell.plan9)
    if (std::optional ending = shell.plan9->runCommand(name.name, arguments))
      return *ending;
  if (name.tool)
    if (std::optional ending = runTool(shell, name, arguments, launch))
      return *ending;
  if (!shell.space.isPlain() || (shell.toolMode != ToolMode::None && !name.tool))
    if (std::optional ending = runScriptFile(shell, name, arguments, launch))
      return *ending;
  if (baseName(name.name) == "9")
    if (std::optional progress = runNine(shell, name, arguments, launch))
      return *progress;
  return startProgram(shell, name.name, arguments, launch);
}

void runWithoutFunctions(Shell& shell, Symbol& name, List arguments, long flags) {
  shell.notify(&Observer::act, std::string_view(name.name));
  if (Builtin* builtin = classify(shell, name).builtin)
    return builtin(shell, std::move(arguments), flags);
  const Launch launch = launchFor(shell, flags);
  const Progress progress = runProgram(shell, name, arguments, launch);
  if (const auto* ending = std::get_if<Ending>(&progress)) {
    shell.setStatus(ending->status());
    if (launch == Launch::InPlace && ending->signal != 0)
      exitReplaced(shell, *ending);
  }
}

void replaceShell(Shell& shell, Symbol& name, const Value& arguments) {
  // A guest must leave its host's process alone.
  const Launch launch =
      shell.subshell || !shell.lineage.isGuest ? Launch::InPlace : Launch::AsChild;
  if (launch == Launch::InPlace && !shell.subshell)
    shell.signals.dropHandlers();
  noteCutShort(shell);
  const Progress progress = runProgram(shell, classify(shell, name), arguments, launch);
  // The ending of a stage that is still running comes from its process.
  const auto* ending = std::get_if<Ending>(&progress);
  exitReplaced(shell, ending ? *ending : Ending{});
}

void run(Shell& shell, Symbol& name, List arguments, long flags) {
  if (shell.attention) {
    shell.signals.actBeforeCommand();
    // A recursion need never come to the poll that follows a command.
    if (name.function)
      spendTimeSlice(shell, 1);
    if (shell.flag('x'))
      trace(shell, name, arguments);
  }
  if (name.function && functionOf(shell, name))
    call(shell, name, std::move(arguments));
  else
    runWithoutFunctions(shell, name, std::move(arguments), flags);
  abi::rc_poll(&shell, flags & Checked);
}

Symbol& takeName(Shell& shell, List& words) {
  Symbol& name = shell.symbols[firstOf(words)];
  dropFront(words, 1);
  return name;
}

void runWords(Shell& shell, List words, long flags) {
  if (words.count == 0)
    failOnLength(shell, "empty argument list");
  Symbol& name = takeName(shell, words);
  run(shell, name, std::move(words), flags);
}

} // namespace rc
