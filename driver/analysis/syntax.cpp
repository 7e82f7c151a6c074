#include "driver/analysis/syntax.h"

#include "frontend/characters.h"

#include <algorithm>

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

std::optional<std::string> knownText(const Word& word) {
  return word.wild ? std::nullopt : constantText(word);
}

const Literal* bareLiteral(const Word& word) {
  const auto* literal = word.as<Literal>();
  return literal && !literal->quoted ? literal : nullptr;
}

std::string_view bareText(const Word& word) {
  const Literal* literal = bareLiteral(word);
  return literal ? literal->text : "";
}

std::string_view variableName(const Word& word) {
  const auto* variable = word.as<Variable>();
  const auto* name = variable ? variable->name->as<Literal>() : nullptr;
  return name ? name->text : "";
}

std::string_view plainVariable(const Word& word) {
  const auto* variable = word.as<Variable>();
  bool plain = variable && variable->form == Variable::Form::Value && !variable->subscripts;
  return plain ? variableName(word) : "";
}

bool isCount(const Word& word) {
  return word.is<Variable>() && word.as<Variable>()->form == Variable::Form::Count;
}

bool isNumber(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), isDigit);
}

WordSpan itemsOf(const Word* const& word) {
  return word->is<List>() ? WordSpan(word->as<List>()->items) : WordSpan(&word, 1);
}

const Simple* simpleIn(const Command* command) {
  if (command && command->is<Redirect>())
    command = command->as<Redirect>()->body;
  return command ? command->as<Simple>() : nullptr;
}

const If* finalIf(const Command* command) {
  while (command && command->is<IfNot>())
    command = command->as<IfNot>()->body;
  return command ? command->as<If>() : nullptr;
}

const Command* controlledBy(const Command& command) {
  if (const auto* node = command.as<If>())
    return node->body;
  if (const auto* node = command.as<IfNot>())
    return node->body;
  if (const auto* node = command.as<While>())
    return node->body;
  const auto* node = command.as<For>();
  return node ? node->body : nullptr;
}

WordSpan withoutLaunchers(WordSpan words) {
  for (; words.size() > 1; words = words.subspan(1))
    if (const auto* name = words[0]->as<Literal>();
        !name || (name->text != "builtin" && name->text != "exec"))
      break;
  return words;
}

WordSpan scriptOperands(WordSpan words) {
  auto isOption = [](const Word* word) { return knownText(*word).value_or("").starts_with('-'); };
  const std::string name = knownText(*words.front()).value_or("");
  WordSpan rest = words.subspan(1);
  if (name == ".")
    return {std::find_if_not(rest.begin(), rest.end(), isOption), rest.end()};
  const bool isRc = name == "rc" || name.ends_with("/rc");
  return isRc && !rest.empty() && !isOption(rest.front()) ? rest : WordSpan();
}

bool readsVariable(const Node& root, std::string_view name) {
  return containsNode(root, [&](const Node& node) {
    return node.is<Variable>() && variableName(*node.as<Variable>()) == name;
  });
}

} // namespace rc::driver
