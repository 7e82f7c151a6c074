// Variables that may be empty lists, where a command needs a word.
#include "driver/check/checks.h"

#include "frontend/characters.h"

#include <llvm/ADT/STLExtras.h>

namespace rc::driver {
namespace {

using namespace ast;

bool isOneWord(const Word& word) {
  if (const auto* concat = word.as<Concat>())
    return llvm::none_of(concat->parts, [](const Word* part) { return part->captures; });
  return word.is<Literal>() ||
         (word.is<Variable>() && word.as<Variable>()->form != Variable::Form::Value);
}

/// Whether the script makes sure, or may have made sure, that the variable has a value.
bool isGuarded(const Context& context, std::string_view name) {
  return context.tests(name) || (argumentIndex(name) && context.tests("*"));
}

bool mayVanish(const Context& context, const Word& word) {
  const std::string_view name = plainVariable(word);
  if (name.empty())
    return word.is<Capture>();
  // A loop gives its variable one word at a time.
  const std::vector<Mention>& settings = context.variable(name).definitions;
  if (!settings.empty() &&
      llvm::all_of(settings, [](auto& each) { return each.node->template is<For>(); }))
    return false;
  const bool startsAsWord =
      context.allValues(name, isOneWord) && (!context.nodes().parentOf(*settings.front().node) ||
                                             knownText(*settings.front().value) == "");
  return !startsAsWord && !isGuarded(context, name);
}

void suggestJoining(Finding& finding, const Word& word) {
  if (const std::string_view name = plainVariable(word); !name.empty() && !argumentIndex(name))
    finding.suggest("$\"" + std::string(name));
}

/// Whether the script itself shows a way for the variable to be empty at `use`.
bool looksEmptiable(const Context& context, const Word& use, bool anyOutput) {
  const std::string_view name = plainVariable(use);
  const std::vector<Mention>& settings = context.variable(name).definitions;
  if (name.empty() || settings.empty() || settings.size() > 2 || !settings[0].node->is<Assign>() ||
      settings[0].node->range.end > use.range.begin)
    return false;
  const Nodes& nodes = context.nodes();
  if (const auto* capture = settings[0].value->as<Capture>()) {
    const Node* parent = nodes.parentOf(*settings[0].node);
    const Command* last =
        capture->body->commands.empty() ? nullptr : capture->body->commands.back();
    const Simple* source =
        simpleIn(last && last->is<Pipeline>() ? last->as<Pipeline>()->last : last);
    const bool finds = source && isOneOf(context.callee(*source), "egrep fgrep find grep which") &&
                       (source->words.size() < 2 || !bareText(*source->words[1]).starts_with("-c"));
    return settings.size() == 1 && (finds || anyOutput) && !(parent && parent->is<AndOr>()) &&
           !context.reads("status") && !isGuarded(context, name);
  }
  // `name=()`, and a value only in some cases.
  if (!settings[0].value->is<List>() || !itemsOf(settings[0].value).empty() || settings.size() != 2)
    return false;
  const Node* guard = nodes.parentOf(*settings[1].node);
  if (guard && guard->is<Block>())
    guard = nodes.parentOf(*guard);
  return guard && (guard->is<If>() || guard->is<Switch>() || guard->is<AndOr>()) &&
         guard->range.end <= use.range.begin && !isGuarded(context, name);
}

void checkTest(Context& context, const Simple& call) {
  const WordSpan words = argumentsOf(call);
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    const std::string op = knownText(*words[i]).value_or("");
    const bool compares = i > 0 && isOneOf(op, "= == !=");
    if (!compares && !isOneOf(op, "-n -z -e -f -d"))
      continue;
    const Word& operand = *words[compares ? i - 1 : i + 1];
    if (!mayVanish(context, operand))
      continue;
    const bool isScriptArgument =
        argumentIndex(plainVariable(operand)) && !context.nodes().enclosing<Function>(call);
    const std::string advice =
        "; an empty list is no argument at all, so test it with '~ $#name 0'";
    if (op == "-n" || (compares && knownText(*words[i + 1]) == ""))
      suggestJoining(context.warn(Warning::EmptyOperand, operand.range,
                                  "this test goes wrong in the case that it is for" + advice),
                     operand);
    else if (op == "-z" || (compares && isScriptArgument) ||
             looksEmptiable(context, operand, compares))
      suggestJoining(
          context.warn(Warning::MaybeEmpty, operand.range, "test may lack this operand" + advice),
          operand);
  }
}

} // namespace

void checkEmptiness(Context& context) {
  context.eachCall("test", [&](const Simple& call) { checkTest(context, call); });
  std::unordered_set<std::string_view> reported;
  context.each<Concat>([&](const Concat& concat) {
    for (const Word* part : concat.parts)
      if (looksEmptiable(context, *part, false) && reported.insert(plainVariable(*part)).second)
        suggestJoining(context.warn(Warning::MaybeEmpty, part->range,
                                    "this may be an empty list, and '^' with one ends the script"),
                       *part);
  });
}

} // namespace rc::driver
