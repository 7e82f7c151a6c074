#include "frontend/printer.h"
#include "lower/build/lowerer.h"
#include "runtime/value/status.h"

namespace rc {
namespace {

template <class... Regions> std::vector<ir::Region> regionsOf(Regions&&... each) {
  std::vector<ir::Region> regions;
  (regions.push_back(std::forward<Regions>(each)), ...);
  return regions;
}

ir::Operand failure(ir::Module& module, const Value& status) {
  return module.word(std::string(firstOf(status)));
}

} // namespace

void Lowerer::command(const ast::Command* command) {
  if (!command)
    return;
  if (!shouldOutline(*command))
    return commandHere(*command);
  builder_.origin.line = command->line;
  emit(Op::Invoke, outline([&](Lowerer& part) { part.commandHere(*command); }));
}

void Lowerer::commandHere(const ast::Command& command) {
  auto lowerNode = [&] { ast::visit(command, [this](const auto& node) { this->lower(node); }); };
  if (!command.is<ast::Block>())
    reach(command);
  ++nesting_;
  if (command.opensDescriptors) {
    scope([&] {
      Operand mark = emit(Op::mark);
      lowerNode();
      emit(Op::restore, mark);
    });
  } else {
    lowerNode();
  }
  --nesting_;
}

void Lowerer::scope(llvm::function_ref<void()> fill) {
  builder_.emitControl(Op::Scope, regionsOf(builder_.region(fill)));
}

void Lowerer::when(Operand condition, const ast::Command* body) {
  builder_.emitControl(Op::If, regionsOf(builder_.region([&] { command(body); })), condition);
}

void Lowerer::loop(llvm::function_ref<Operand()> test, const ast::Command* body) {
  ++loops_;
  ir::Region head = builder_.test(test);
  ir::Region round = builder_.region([&] {
    command(body);
    emit(Op::poll, Operand::integer(false));
  });
  builder_.emitControl(Op::Loop, regionsOf(std::move(head), std::move(round)));
  --loops_;
}

void Lowerer::lower(const ast::Simple& node) {
  Operand flags = Operand::integer(node.checked * Checked | node.last * LastAct);
  if (const ast::Literal* name = node.constantName())
    emit(Op::run,
         {module_.name(std::string(name->text)), expand(Words(node.words).subspan(1)), flags});
  else
    emit(Op::run_words, {expand(node.words), flags});
}

void Lowerer::lower(const ast::Block& node) {
  inPieces(node.commands.size(),
           [&](Lowerer& into, std::size_t i) { into.command(node.commands[i]); });
}

void Lowerer::lower(const ast::Assign& node) {
  if (!node.body) {
    for (const ast::Binding& binding : node.bindings) {
      Operand list = expand(*binding.value);
      emit(Op::assign, {name(*binding.name, NameUse::Assign), list});
    }
    return;
  }
  scope([&] {
    ir::Operands names;
    for (const ast::Binding& binding : node.bindings) {
      Operand list = expand(*binding.value);
      names.push_back(name(*binding.name, NameUse::Bind));
      emit(Op::bind, {names.back(), list});
    }
    command(node.body);
    while (!names.empty())
      emit(Op::unbind, names.pop_back_val());
  });
}

void Lowerer::redirection(const ast::Redirection& redirection) {
  using Operation = ast::Redirection::Operation;
  Operand number = Operand::integer(redirection.descriptor);
  if (redirection.operation == Operation::Copy) {
    emit(Op::duplicate, {number, Operand::integer(redirection.original)});
  } else if (redirection.operation == Operation::Close) {
    emit(Op::close, number);
  } else {
    at(redirection.line);
    const ast::Word& target = *redirection.target();
    Operand list = redirection.here && redirection.here->hasVariables()
                       ? emit(Op::interpolate, module_.text(std::string(redirection.here->text)))
                       : expand(target);
    emitFor(target, Op::redirect, {Operand::enumerator(redirection.operation), number, list});
  }
}

void Lowerer::lower(const ast::Redirect& node) {
  inPieces(node.redirections.size(),
           [&](Lowerer& into, std::size_t i) { into.redirection(node.redirections[i]); });
  command(node.body);
}

void Lowerer::lower(const ast::Pipeline& node) {
  scope([&] {
    emit(Op::begin_pipeline,
         node.consumer ? module_.name(std::string(node.consumer->text)) : Operand());
    inPieces(node.stages.size(), [&](Lowerer& into, std::size_t i) {
      const ast::Pipeline::Stage& stage = node.stages[i];
      into.emit(Op::stage, {into.outline(stage.command), Operand::integer(stage.output),
                            Operand::integer(stage.input)});
    });
    command(node.last);
    emit(Op::end_pipeline);
  });
}

void Lowerer::lower(const ast::AndOr& node) {
  command(node.first);
  inPieces(node.links.size(), [&](Lowerer& into, std::size_t i) {
    Operand succeeded = into.emit(Op::succeeded);
    const ast::AndOr::Link& link = node.links[i];
    into.when(link.onSuccess ? succeeded : into.emit(Op::negate, succeeded), link.command);
  });
}

void Lowerer::lower(const ast::Not& node) {
  command(node.body);
  emit(Op::set_status, {emit(Op::negate, emit(Op::succeeded)), failure(module_, falseStatus)});
}

void Lowerer::lower(const ast::Subshell& node) {
  emit(Op::subshell, outline(node.body));
  emit(Op::poll, Operand::integer(node.checked));
}

void Lowerer::lower(const ast::Background& node) { emit(Op::background, outline(node.body)); }

void Lowerer::lower(const ast::If& node) {
  lower(*node.condition);
  Operand taken = emit(Op::succeeded);
  when(taken, node.body);
  emit(Op::end_if, taken);
}

void Lowerer::lower(const ast::IfNot& node) { when(emit(Op::if_not), node.body); }

void Lowerer::lower(const ast::While& node) {
  auto test = [&] {
    if (node.condition->commands.empty())
      emit(Op::set_status, {Operand::integer(true), failure(module_, falseStatus)});
    lower(*node.condition);
    return emit(Op::succeeded);
  };
  loop(test, node.body);
}

void Lowerer::lower(const ast::For& node) {
  scope([&] {
    // The loop uses its list up.
    Operand words = emit(Op::copy, node.words ? expand(*node.words) : variableNamed("*"));
    Operand variable = name(*node.name, NameUse::Bind);
    emit(Op::bind, {variable, module_.words({})});
    loop([&] { return emit(Op::next, {variable, words}); }, node.body);
    emit(Op::unbind, variable);
  });
}

ir::Operand Lowerer::matches(Operand subject, Operand patterns, bool wild) {
  return emit(wild ? Op::match : Op::is_among, {subject, patterns});
}

void Lowerer::lower(const ast::Switch& node) {
  Operand subject = emit(Op::join, value(*node.subject));
  std::vector<ir::Region> regions;
  for (const ast::Switch::Case& arm : node.cases) {
    regions.push_back(builder_.test([&] {
      at(arm.patterns->line);
      return matches(subject, value(*arm.patterns, Wildcards::Marked), arm.patterns->wild);
    }));
    regions.push_back(builder_.region([&] { lower(*arm.body); }));
  }
  builder_.emitControl(Op::Switch, std::move(regions));
}

void Lowerer::lower(const ast::Match& node) {
  Operand patterns = value(*node.patterns, Wildcards::Marked);
  Operand subject = emit(Op::join, value(*node.subject));
  emit(Op::set_status,
       {matches(subject, patterns, node.patterns->wild), failure(module_, noMatchStatus)});
  if (node.checked)
    emit(Op::poll, Operand::integer(true));
}

void Lowerer::lower(const ast::Function& node) {
  Operand names = value(*node.names);
  if (!node.body) {
    emit(Op::undefine, names);
    return;
  }
  const ir::Words* constant = module_.constant(names);
  ir::Function prototype{.role = ir::Function::Role::Definition,
                         .name = constant && !constant->empty() ? constant->front() : "fn",
                         .script = builder_.function.script,
                         .line = node.line};
  Operand code = addFunction(module_, options_, std::move(prototype),
                             [&](Lowerer& body) { body.commandHere(*node.body); });
  emit(Op::define, {names, code, module_.text(print(*node.body)), Operand::integer(node.checked)});
}

} // namespace rc
