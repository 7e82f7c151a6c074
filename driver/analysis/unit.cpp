#include "driver/analysis/unit.h"

namespace rc::driver {

using namespace ast;
using Role = Mention::Role;

Unit::Unit(std::shared_ptr<const Script> script) : script_(std::move(script)), nodes_(*script_) {
  for (const Command* command : nodes_.topLevel())
    scan(*command, nullptr);
  for (const Block* line : script_->brokenLines)
    scan(*line, nullptr);
}

const Mentions& Unit::mentions(Space space, std::string_view name) const {
  static const Mentions none;
  auto found = names(space).find(name);
  return found == names(space).end() ? none : found->second;
}

void Unit::scan(const Node& node, const Function* within) {
  auto as = [&](Role role, const Word* value = nullptr) {
    return Mention{role, nullptr, &node, value, within};
  };
  if (const auto* variable = node.as<Variable>()) {
    note(Space::Variable, *variable->name, as(Role::Use));
  } else if (const auto* call = node.as<Simple>()) {
    if (call->words.front()->is<Literal>())
      note(Space::Function, *call->words.front(), as(Role::Use));
    WordSpan words = withoutLaunchers(call->words);
    computesNames_ |= isBareWord(*words.front(), "eval");
    if (WordSpan operands = scriptOperands(words); !operands.empty())
      sources_.push_back(operands.front());
  } else if (const auto* assign = node.as<Assign>()) {
    for (const Binding& binding : assign->bindings)
      note(Space::Variable, *binding.name,
           as(assign->body ? Role::Temporary : Role::Definition, binding.value));
  } else if (const auto* loop = node.as<For>()) {
    note(Space::Variable, *loop->name, as(Role::Temporary, loop->words));
  } else if (const auto* function = node.as<Function>()) {
    note(Space::Function, *function->names, as(function->body ? Role::Definition : Role::Removal));
    within = function;
  }
  if (!node.is<Literal>())
    forEachChild(node, [this, within](const Node& child) { scan(child, within); });
}

void Unit::note(Space space, const Word& word, Mention mention) {
  if (const auto* list = word.as<List>()) {
    for (const Word* item : list->items)
      note(space, *item, mention);
  } else if (const auto* name = word.as<Literal>()) {
    mention.name = name;
    Mentions& all = names_[static_cast<int>(space)][name->text];
    (mention.defines()           ? all.definitions
     : mention.role == Role::Use ? all.uses
                                 : all.removals)
        .push_back(mention);
  } else {
    computesNames_ |= mention.defines();
  }
}

} // namespace rc::driver
