#include "runtime/eval/functions.h"

#include "frontend/parser.h"
#include "runtime/eval/evaluator.h"
#include "runtime/process/shell.h"

namespace rc {
namespace {

bool parseImported(Function& function) {
  Source source = Source::verbatim(std::string(function.text));
  Parser parser(source);
  auto tree = std::make_shared<Tree>();
  const ast::Block* line = parser.parseLine(tree->arena).commands;
  const auto* body =
      line && line->commands.size() == 1 ? line->commands[0]->as<ast::Block>() : nullptr;
  if (!body || parser.parseLine(tree->arena).outcome != Line::Outcome::End)
    return false;
  function.body = body;
  function.tree = std::move(tree);
  return true;
}

} // namespace

void define(Shell& shell, Symbol& name, std::shared_ptr<Function> function, OwnProcess) {
  name.isFunction = function != nullptr;
  // Observers would not see a direct call.
  name.code = function && !shell.isObserved() ? function->code : nullptr;
  name.strict = function && function->strict;
  name.function = std::move(function);
  shell.environment.functionChanged(name);
  if (name.name.starts_with("sig"))
    shell.signals.update();
}

void importFunctions(Shell& shell) {
  const OwnProcess process = needProcess(shell);
  for (auto [name, text] : shell.environment.importedFunctions())
    define(shell, shell.symbols[name],
           std::make_shared<Function>(Function{.text = text, .strict = shell.flag('e')}), process);
}

void defineAll(Shell& shell, const Value& names, Function function, bool checked) {
  shell.notify(&Observer::act, "fn");
  const OwnProcess process = needProcess(shell);
  function.strict = checked && shell.strict;
  auto shared = std::make_shared<Function>(std::move(function));
  for (const Word& name : names)
    define(shell, shell.symbols[textOf(name)], shared, process);
}

void undefineAll(Shell& shell, const Value& names) {
  shell.notify(&Observer::act, "fn");
  const OwnProcess process = needProcess(shell);
  for (const Word& name : names)
    if (Symbol* symbol = shell.symbols.find(textOf(name)))
      define(shell, *symbol, nullptr, process);
}

Function* functionOf(Shell& shell, Symbol& name) {
  Function* function = name.function.get();
  if (!function || function->code || function->body)
    return function;
  lookForJobIds(shell, function->text);
  bool valid = false;
  shell.stack.withRoom([&] { valid = parseImported(*function); });
  if (valid)
    return function;
  const OwnProcess process = needProcess(shell);
  warn(shell, "fn#" + name.name + " in the environment is not a function body, and is ignored");
  define(shell, name, nullptr, process);
  return nullptr;
}

void call(Shell& shell, Symbol& name, List arguments) {
  // It may be redefined while it runs.
  std::shared_ptr<Function> function = name.function;
  // On an error, whoever catches it restores $* and flag e.
  swapValues(shell.star.value, arguments);
  bool strict = std::exchange(shell.strict, function->strict);
  shell.descend({Callee::Kind::Function, name.name}, [&] {
    if (function->code)
      function->code(&shell);
    else
      evaluate(shell, function->tree, *function->body);
  });
  shell.strict = strict;
  swapValues(shell.star.value, arguments);
}

bool runHandler(Shell& shell, Symbol& handler) {
  if (!functionOf(shell, handler))
    return false;
  const Checkpoint interrupted(shell);
  shell.descriptors.hideRedirections();
  {
    Variables::GlobalScope globals(shell.variables, needProcess(shell));
    call(shell, handler, interrupted.variables.arguments);
  }
  interrupted.restore(shell);
  return true;
}

} // namespace rc
