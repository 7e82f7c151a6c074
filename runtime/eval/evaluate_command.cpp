#include "runtime/eval/command.h"
#include "runtime/eval/evaluator.h"
#include "runtime/eval/evaluator_impl.h"
#include "runtime/eval/functions.h"
#include "runtime/process/redirect.h"
#include "runtime/value/wildcard.h"

namespace rc {

using abi::Bool, abi::rc_end_if, abi::rc_if_not, abi::rc_is_among, abi::rc_match, abi::rc_next,
    abi::rc_poll, abi::rc_set_status, abi::rc_succeeded;

namespace {

[[gnu::cold, gnu::noinline]] void announce(Shell& shell, const ast::Command& command) {
  if (!command.is<ast::Block>())
    shell.notify(&Observer::reach, Landmark{.tree = &command});
}

} // namespace

void evaluate(Shell& shell, const std::shared_ptr<Tree>& tree, const ast::Block& commands) {
  Evaluator(shell, tree).run(&commands);
}

void Evaluator::run(const ast::Command* command) {
  if (!command)
    return;
  at(command->line);
  const Place place = shell_.place;
  if (shell_.isObserved())
    announce(shell_, *command);
  Descriptors::Mark mark = shell_.descriptors.mark();
  ast::visit(*command, [this](const auto& node) { this->execute(node); });
  if (command->opensDescriptors)
    shell_.descriptors.restore(mark);
  // The next command has no line of its own to replace that of a function which this one called.
  if (!tree_->file)
    shell_.place = place;
}

void Evaluator::execute(const ast::Simple& node) {
  long flags = node.checked * Checked | node.last * LastAct;
  if (const ast::Literal* name = node.constantName())
    rc::run(shell_, symbol(*name), expand(Words(node.words).subspan(1)), flags);
  else
    runWords(shell_, expand(node.words), flags);
}

void Evaluator::execute(const ast::Block& node) {
  for (const ast::Command* command : node.commands)
    run(command);
}

void Evaluator::assign(const ast::Binding& binding) {
  const auto* concat = binding.value->as<ast::Concat>();
  if (concat && !concat->wild && binding.name->is<ast::Literal>())
    return assignConcat(variable(*binding.name, NameUse::Assign), *concat);
  List list = expand(*binding.value);
  shell_.variables.assign(variable(*binding.name, NameUse::Assign), std::move(list));
}

void Evaluator::execute(const ast::Assign& node) {
  if (!node.body) {
    for (const ast::Binding& binding : node.bindings)
      assign(binding);
    return;
  }
  const Size depth = shell_.variables.depth();
  for (const ast::Binding& binding : node.bindings) {
    List list = expand(*binding.value);
    shell_.variables.bind(variable(*binding.name, NameUse::Bind), std::move(list));
  }
  run(node.body);
  shell_.variables.unbindTo(depth);
}

void Evaluator::execute(const ast::Redirect& node) {
  using Operation = ast::Redirection::Operation;
  for (const ast::Redirection& each : node.redirections) {
    at(each.line);
    if (each.operation == Operation::Copy)
      duplicate(shell_, each.descriptor, each.original);
    else if (each.operation == Operation::Close)
      shell_.descriptors.set(each.descriptor, nullptr);
    else if (each.here && each.here->hasVariables())
      redirect(shell_, each.operation, each.descriptor, interpolate(shell_, each.here->text));
    else
      redirect(shell_, each.operation, each.descriptor, expand(*each.target()));
  }
  run(node.body);
}

void Evaluator::execute(const ast::Pipeline& node) {
  beginPipeline(shell_, node.consumer && isProgram(shell_, symbol(*node.consumer)));
  for (const ast::Pipeline::Stage& stage : node.stages)
    runStage(shell_, [&] { run(stage.command); }, stage.output, stage.input);
  run(node.last);
  endPipeline(shell_);
}

void Evaluator::execute(const ast::AndOr& node) {
  run(node.first);
  for (const ast::AndOr::Link& link : node.links)
    if (static_cast<bool>(rc_succeeded(&shell_)) == link.onSuccess)
      run(link.command);
}

void Evaluator::execute(const ast::Not& node) {
  run(node.body);
  rc_set_status(&shell_, !rc_succeeded(&shell_), &falseStatus);
}

void Evaluator::execute(const ast::Subshell& node) {
  runSubshell(shell_, [&] { run(node.body); });
  rc_poll(&shell_, node.checked);
}

void Evaluator::execute(const ast::Background& node) {
  runBackground(shell_, [&] { run(node.body); });
}

void Evaluator::execute(const ast::If& node) {
  run(node.condition);
  Bool taken = rc_succeeded(&shell_);
  if (taken)
    run(node.body);
  rc_end_if(&shell_, taken);
}

void Evaluator::execute(const ast::IfNot& node) {
  if (rc_if_not(&shell_))
    run(node.body);
}

void Evaluator::execute(const ast::While& node) {
  for (;;) {
    if (node.condition->commands.empty())
      rc_set_status(&shell_, true, &falseStatus);
    run(node.condition);
    if (!rc_succeeded(&shell_))
      return;
    run(node.body);
    rc_poll(&shell_, false);
  }
}

void Evaluator::execute(const ast::For& node) {
  List words = node.words ? expand(*node.words) : shell_.star.value;
  Symbol& name = variable(*node.name, NameUse::Bind);
  shell_.variables.bind(name, {});
  while (rc_next(&shell_, &name, &words)) {
    run(node.body);
    rc_poll(&shell_, false);
  }
  shell_.variables.unbind();
}

void Evaluator::execute(const ast::Switch& node) {
  List text = subject(*node.subject);
  for (const ast::Switch::Case& arm : node.cases) {
    at(arm.patterns->line);
    if (matchesAny(text.word, value(*arm.patterns, Wildcards::Marked)))
      return run(arm.body);
  }
}

void Evaluator::execute(const ast::Match& node) {
  List patterns = value(*node.patterns, Wildcards::Marked);
  List text = subject(*node.subject);
  Bool matched = node.patterns->wild ? rc_match(&text, &patterns) : rc_is_among(&text, &patterns);
  rc_set_status(&shell_, matched, &noMatchStatus);
  if (node.checked)
    rc_poll(&shell_, true);
}

void Evaluator::execute(const ast::Function& node) {
  List names = value(*node.names);
  if (node.body)
    defineAll(shell_, names, {.body = node.body, .tree = tree_}, node.checked);
  else
    undefineAll(shell_, names);
}

} // namespace rc
