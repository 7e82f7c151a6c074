// Conditions that are written as in another language, and tests and operators that lead nowhere.
#include "driver/check/checks.h"

#include <llvm/ADT/STLExtras.h>

namespace rc::driver {
namespace {

using namespace ast;

constexpr std::string_view useMatch = "; rc compares words with '~ $a b', and numbers with 'test'";

/// `!~`, `!test` and `@cd`
void checkPrefix(Context& context, const Simple& call) {
  const Word& first = *call.words.front();
  const std::string_view name =
      bareText(first.is<Concat>() ? *first.as<Concat>()->parts[0] : first);
  if (name.size() < 2 || (name[0] != '!' && name[0] != '@') || context.defines(name))
    return;
  const std::string_view rest = name.substr(1);
  if (rest != "~" && !isKnownProgram(rest) && !context.defines(rest) &&
      (name[0] == '@' || context.mayBeCommand(name)))
    return;
  context.explain(call);
  context
      .warn(Warning::MissingBlank, {first.range.begin, first.range.begin + 1},
            "this runs a program named " + quote(name) + "; " + quote(name.substr(0, 1)) +
                " needs a blank after it")
      .mend(std::string(1, name[0]) + ' ', !context.mayBeCommand(name));
}

/// `if((~ $a b) || c)` and `if not (test -f a) b`
void checkListAsCommand(Context& context, const Simple& call) {
  const auto* list = call.words.front()->as<List>();
  if (!list || list->items.empty())
    return;
  const Node* parent = context.nodes().parentOf(call);
  if (parent && parent->is<Redirect>())
    parent = context.nodes().parentOf(*parent);
  if (parent && parent->is<IfNot>() && call.words.size() > 1)
    context.warn(Warning::ConditionSyntax, list->range,
                 "'if not' takes no condition, so this list starts its command; write "
                 "'if not if(...)' or 'if(! ...)'");
  else if (isOneOf(bareText(*list->items.front()), "~ !"))
    context.warn(Warning::ConditionSyntax, list->range,
                 "parentheses make a list, in which " + quote(bareText(*list->items.front())) +
                     " is the name of a program; group commands with braces");
}

/// What is wrong with a simple command that stands as a condition. Empty if nothing is.
std::string faultOfCondition(const Context& context, const Simple& call) {
  const Word& first = *call.words.front();
  const std::string_view name = bareText(first);
  const std::string second = call.words.size() > 1 ? constantText(*call.words[1]).value_or("") : "";
  if (name.size() == 2 && name.starts_with('-') && !context.defines(name))
    return "this runs a program named " + quote(name) + "; write 'test' before it";
  if (name == "not" && call.words.size() > 1 && !context.mayBeCommand(name))
    return "rc negates a command with '!'";
  if (first.is<Capture>() && call.words.size() == 1)
    return "this runs the command's output; to test the command itself, leave out the backquote";

  const bool isComparison =
      call.words.size() == 3 && isOneOf(second, "!= ~ =~ !~ -eq -ne -lt -le -gt -ge");
  auto isFlag = [](const Word& value) {
    const std::string text = knownText(value).value_or("x");
    return isNumber(text) || isOneOf(text, "yes no on off y n") ||
           (value.is<List>() && value.as<List>()->items.empty());
  };
  if (isCount(first) || (!first.is<Literal>() && isComparison) ||
      (call.words.size() == 1 && context.allValues(plainVariable(first), isFlag)))
    return "this runs the value of " + quote(context.text(first.range)) + " as a command" +
           std::string(useMatch);
  return "";
}

void checkCondition(Context& context, const Command* command) {
  if (!command)
    return;
  if (const auto* block = command->as<Block>()) {
    checkCondition(context, block->commands.empty() ? nullptr : block->commands.back());
  } else if (const auto* negation = command->as<Not>()) {
    checkCondition(context, negation->body);
  } else if (const auto* chain = command->as<AndOr>()) {
    checkCondition(context, chain->first);
    for (const AndOr::Link& link : chain->links)
      checkCondition(context, link.command);
  } else if (const auto* assign = command->as<Assign>()) {
    const Binding& binding = assign->bindings.front();
    const bool isDoubled = context.at(binding.value->range.begin) == '=';
    if (isDoubled ||
        (!assign->body && !binding.value->captures && !isBareWord(*binding.name, "status") &&
         context.nodes().parentOf(*assign)->is<Block>()) ||
        (binding.name->is<Variable>() && !binding.value->captures && !assign->body)) {
      context.explain(*assign);
      context.warn(Warning::ConditionSyntax, assign->range,
                   "this is an assignment, and compares nothing" + std::string(useMatch));
    }
  } else if (const Simple* call = simpleIn(command)) {
    std::string fault = faultOfCondition(context, *call);
    if (fault.empty() && call != command && call->words.size() == 1 &&
        !plainVariable(*call->words[0]).empty() &&
        llvm::any_of(command->as<Redirect>()->redirections, [](const Redirection& each) {
          return each.file && (isNumber(bareText(*each.file)) || isCount(*each.file));
        }))
      fault = "this is a command and a redirection" + std::string(useMatch);
    if (!fault.empty()) {
      context.explain(*call);
      context.warn(Warning::ConditionSyntax, command->range, std::move(fault));
    }
  }
}

/// A test, and then a command that takes no notice of it.
void checkUnusedTest(Context& context, const Command& previous, const Command& next) {
  const Simple* follower = simpleIn(&next);
  if ((!previous.is<Match>() && context.callee(previous) != "test") || !follower)
    return;
  const std::string_view name = context.callee(*follower);
  if (name.empty() || isOneOf(name, ". eval exit then do whatis") || readsVariable(next, "status"))
    return;
  context.warn(Warning::UnusedTest, previous.range,
               "nothing uses the result of this test; write 'if(...)', '&&' or '||'");
}

void reportEmpty(Context& context, Range op, bool isAtStart) {
  const bool startsLine = isAtStart && indentationAt(context.text(), op.begin);
  context.warn(Warning::EmptyCommand, op,
               startsLine ? quote(context.text(op)) + " continues a command only at the end of a "
                                                      "line; here it starts a new one"
                          : "a command is missing beside this " + quote(context.text(op)));
}

void checkEmptyCommands(Context& context) {
  context.each<Pipeline>([&](const Pipeline& pipeline) {
    for (const Pipeline::Stage& stage : pipeline.stages)
      if (!stage.command)
        reportEmpty(context, stage.pipe, &stage == &pipeline.stages.front());
    // `|&` has a warning of its own.
    if (Range pipe = pipeline.stages.back().pipe; !pipeline.last && context.at(pipe.end) != '&')
      reportEmpty(context, pipe, false);
  });
  context.each<AndOr>([&](const AndOr& chain) {
    // With nothing before it on its own line, the operator tests the status so far, as is meant.
    if (!chain.first && !indentationAt(context.text(), chain.range.begin))
      reportEmpty(context, chain.links.front().op, false);
    for (const AndOr::Link& link : chain.links)
      if (!link.command && link.onSuccess)
        reportEmpty(context, link.op, false);
  });
}

} // namespace

void checkConditions(Context& context) {
  context.each<Simple>([&](const Simple& call) {
    checkPrefix(context, call);
    checkListAsCommand(context, call);
  });
  context.each<If>([&](const If& node) { checkCondition(context, node.condition); });
  context.each<While>([&](const While& node) { checkCondition(context, node.condition); });
  if (!context.mayExitOnFailure())
    context.eachPair([&](const Command& previous, const Command& next) {
      checkUnusedTest(context, previous, next);
    });
  checkEmptyCommands(context);
}

} // namespace rc::driver
