#include "driver/analysis/context.h"

#include "frontend/walk.h"

namespace rc::driver {

using namespace ast;

std::optional<std::string> constantText(const Word& word) {
  if (const auto* literal = word.as<Literal>())
    return std::string(literal->text);
  const auto* concat = word.as<Concat>();
  if (!concat)
    return std::nullopt;
  std::string text;
  for (const Word* part : concat->parts) {
    if (!part->is<Literal>())
      return std::nullopt;
    text += part->as<Literal>()->text;
  }
  return text;
}

const Literal* bareLiteral(const Word& word) {
  const auto* literal = word.as<Literal>();
  return literal && !literal->quoted ? literal : nullptr;
}

const If* finalIf(const Command* command) {
  while (command && command->is<IfNot>())
    command = command->as<IfNot>()->body;
  return command ? command->as<If>() : nullptr;
}

Context::Context(const Script& script) : script_(script) {
  for (const Line& line : script.lines)
    if (line.range.begin < script.reachableEnd)
      for (const Command* command : line.commands->commands)
        topLevel_.push_back(command);
  for (const Command* command : topLevel_)
    forEachNode(*command,
                [&](const Node& node) { nodes_[static_cast<int>(node.kind)].push_back(&node); });

  each<Function>([&](const Function& function) {
    if (function.body)
      insert(functions_, *function.names);
  });
  each<Assign>([&](const Assign& assign) {
    for (const Binding& binding : assign.bindings)
      insert(set_, *binding.name);
  });
  each<For>([&](const For& loop) { insert(set_, *loop.name); });
  each<Variable>([&](const Variable& variable) { insert(read_, *variable.name); });
  each<Simple>([&](const Simple& call) { runsUnseenCode_ |= isOneOf(callee(call), ". eval"); });
}

void Context::insert(Names& names, const Word& word) {
  if (const auto* literal = word.as<Literal>())
    names.insert(literal->text);
  else if (const auto* list = word.as<List>())
    for (const Word* item : list->items)
      insert(names, *item);
}

std::string_view Context::callee(const Command& command) const {
  const auto* call = command.as<Simple>();
  const auto* name = call ? call->words.front()->as<Literal>() : nullptr;
  return name && !defines(name->text) ? name->text : "";
}

Finding& Context::warn(Warning warning, Range range, std::string message) {
  findings_.push_back({warning, range, std::move(message)});
  return findings_.back();
}

} // namespace rc::driver
