// builtin, eval, exec, exit, finit, flag, shift and wait
#include "runtime/eval/builtins/builtin.h"
#include "runtime/eval/command.h"
#include "runtime/eval/functions.h"
#include "runtime/eval/reader.h"
#include "runtime/process/program.h"
#include "runtime/process/shell.h"
#include "runtime/value/words.h"

#include <cstdlib>

namespace rc::builtins {
namespace {

/// A word that is no number counts as 0.
long leadingNumber(const Value& arguments) {
  return std::strtol(arguments.word.data(), nullptr, 10);
}

} // namespace

void builtin(Shell& shell, List&& arguments, long flags) {
  if (arguments.count == 0) {
    reportFailure(shell, "builtin: empty argument list\n");
    return shell.setStatus("empty arg list");
  }
  Symbol& name = takeName(shell, arguments);
  if (name.name == "builtin")
    return shell.setStatus(
        std::get<Ending>(startProgram(shell, name.name, arguments, Launch::AsChild)).status());
  runWithoutFunctions(shell, name, std::move(arguments), flags);
}

void eval(Shell& shell, List&& arguments, long) {
  if (arguments.count == 0)
    failOnLength(shell, "Usage: eval cmd ...");
  shell.descend({Callee::Kind::Eval, "eval"}, [&] {
    runText(shell,
            arguments.count == 1 ? firstOf(arguments) : std::string_view(joinText(arguments)));
  });
}

void exec(Shell& shell, List&& arguments, long) {
  if (arguments.count == 0)
    failOnLength(shell, "empty argument list");
  Symbol& name = takeName(shell, arguments);
  replaceShell(shell, name, arguments);
}

void exit(Shell& shell, List&& arguments, long) {
  if (arguments.count > 1)
    reportFailure(shell, "Usage: exit [status]\nExiting anyway\n");
  if (arguments.count > 0)
    shell.setStatus(List(arguments[0]));
  exitShell(shell);
}

void finit(Shell& shell, List&&, long) { importFunctions(shell); }

void flag(Shell& shell, List&& arguments, long) {
  std::string_view letter = firstOf(arguments);
  if (arguments.count == 1)
    return shell.setStatus(!letter.empty() && shell.flag(letter[0]) ? "" : "flag not set");
  std::string_view sign = arguments.count == 2 ? textOf(arguments[1]) : "";
  if (letter.size() != 1 || (sign != "+" && sign != "-"))
    fail(shell, "Usage: flag [letter] [+-]");
  shell.setFlag(letter[0], sign == "+", needProcess(shell));
}

void shift(Shell& shell, List&& arguments, long) {
  if (arguments.count > 1) {
    reportFailure(shell, "Usage: shift [n]\n");
    return shell.setStatus("shift usage");
  }
  shiftWords(shell.star.value, arguments.count == 0 ? 1 : std::max(leadingNumber(arguments), 0L));
  shell.setStatus("");
}

void wait(Shell& shell, List&& arguments, long) {
  if (arguments.count > 1)
    fail(shell, "Usage: wait [pid]");
  if (arguments.count == 0)
    return shell.jobs.waitForAll();
  const long id = leadingNumber(arguments);
  if (std::optional ending = shell.jobs.waitFor(id)) {
    if (ending->signal != 0)
      reportSignal(shell, shell.descriptors.get(2), static_cast<int>(id), *ending);
    shell.setStatus(ending->status());
  }
}

} // namespace rc::builtins
