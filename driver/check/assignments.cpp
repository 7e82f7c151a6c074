// Assignments as other languages write them, and those that upset a variable of rc's own.
#include "driver/check/checks.h"

#include "frontend/characters.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace rc::driver {
namespace {

using namespace ast;

constexpr std::string_view useExpr = "rc has no arithmetic; write 'name=`{expr $name + 1}'";

/// `$name=value` and `for($name in ...)`, where the variable holds no name.
void checkTarget(Context& context, const Word& target) {
  const std::string_view name = plainVariable(target);
  auto isNoName = [](const Word& value) {
    return isNumber(knownText(value).value_or("")) || knownText(value) == "" ||
           (value.is<List>() && value.as<List>()->items.empty());
  };
  const std::vector<Mention>& settings = context.variable(name).definitions;
  if (name.empty() || name == "*" || isNumber(name))
    return;
  if (settings.empty()
          ? context.sets(name) || context.program().lacksSource() ||
                !context.function("eval").uses.empty() ||
                context.program().inherits(Space::Variable, name)
          : settings.size() > 1 || !settings[0].node->is<Assign>() || !isNoName(*settings[0].value))
    return;
  context.explain(target);
  context
      .warn(Warning::ShAssignment, target.range,
            "this sets the variable whose name is in " + quote(context.text(target.range)) +
                "; leave out the '$'")
      .suggest(std::string(name));
}

/// `n+=1`, `n=$n+1`, `n=$n + 1` and `n == 1`
void checkOperators(Context& context, const Assign& assign) {
  const Binding& binding = assign.bindings.back();
  const std::string_view name = bareText(*binding.name);
  const Simple* call = simpleIn(assign.body);
  const auto* sum = binding.value->as<Concat>();
  const std::string_view addend = sum && sum->parts.size() == 2 ? bareText(*sum->parts[1]) : "";
  std::string message;
  if (name.size() > 1 && name.ends_with('+'))
    message = "this sets a variable named " + quote(name) + "; rc appends with 'name=($name word)'";
  else if ((call && isOneOf(bareText(*call->words[0]), "+ - * / %")) ||
           (isOneOf(addend, "+1 -1") && plainVariable(*sum->parts[0]) == name))
    message = useExpr;
  else if (call && isBareWord(*binding.value, "=") && call->words.size() == 1)
    message = "this sets a variable to '='; rc compares words with '~ $a b'";
  else
    return;
  context.explain(assign);
  context.warn(Warning::ShAssignment, assign.range, message);
}

/// `n++` and `n += 1`
void checkIncrement(Context& context, const Simple& call) {
  const std::string_view first = context.text(call.words.front()->range);
  const std::string_view second = call.words.size() > 1 ? context.text(call.words[1]->range) : "";
  const bool steps = call.words.size() == 1 && (first.ends_with("++") || first.ends_with("--"));
  std::string_view name = first.substr(0, first.size() - (steps ? 2 : 0));
  name.remove_prefix(name.starts_with('$'));
  if ((steps || isOneOf(second, "+= -= :=")) && !isKnownProgram(name) &&
      (context.sets(name) || second == ":=") && !context.mayBeCommand(first)) {
    context.explain(call);
    context.warn(Warning::ShAssignment, call.range,
                 second == ":=" ? "rc assigns with 'name=value'" : std::string(useExpr));
  }
}

/// Whether `path=value` is taken for an ordinary variable.
bool misusesPath(const Context& context, const Word& value) {
  const std::string text = llvm::StringRef(context.text(value.range)).lower();
  if (value.is<List>() || text == "." || text.find("path") != text.npos ||
      text.find("bin") != text.npos)
    return false;
  return llvm::any_of(context.variable("path").uses, [&](const Mention& use) {
    const Node* parent = context.nodes().parentOf(*use.node);
    return use.node->range.begin > value.range.end && !parent->is<Assign>() && !parent->is<List>();
  });
}

void checkSpecial(Context& context, const Binding& binding) {
  const std::string_view name = bareText(*binding.name);
  const std::string_view text = context.text(binding.value->range);
  auto complain = [&](const Word* word, std::string message) {
    context.warn(Warning::SpecialVariable, word->range, std::move(message));
  };
  if (name == "path" && !binding.value->captures &&
      (text.find(":/") != text.npos || text.find(":$") != text.npos))
    complain(binding.value,
             "'$path' is a list, in which ':' separates nothing; write 'path=(a b)'");
  else if (name == "path" && misusesPath(context, *binding.value))
    complain(binding.name,
             "rc looks for programs in '$path', and now finds none; choose another name");
  else if (name == "ifs" && (text.find("\\n") != text.npos || text.find("\\t") != text.npos))
    complain(binding.value,
             "a backslash escapes nothing in rc; put the character itself in quotes");
  else if (name == "ifs" && itemsOf(binding.value).size() > 1 &&
           llvm::all_of(itemsOf(binding.value), [](auto* item) { return knownText(*item); }))
    complain(binding.value, "only the first word of '$ifs' counts; put all the separators in it");
  else if (name == "IFS" && !context.reads(name))
    complain(binding.name, "rc splits the output of commands at '$ifs', in small letters");
  else if (argumentIndex(name) && llvm::any_of(context.variable(name).uses, [](auto& use) {
             return use.node->template as<Variable>()->readsArguments();
           }))
    complain(binding.name, "this does not change '$" + std::string(name) +
                               "', which is an element of '$*'; write '*=(words)'");
}

void checkLoopVariable(Context& context, const For& loop) {
  checkTarget(context, *loop.name);
  auto searches = [&](const Node& node) {
    const std::string_view name = node.is<Simple>() ? context.callee(*node.as<Simple>()) : "";
    return !name.empty() && name.find('/') == name.npos;
  };
  const std::string_view name = bareText(*loop.name);
  if (name == "path" && loop.body && containsNode(*loop.body, searches))
    context.warn(Warning::SpecialVariable, loop.name->range,
                 "rc looks for programs in '$path', so the loop finds none; choose another name");
  else if (name == "status")
    context.warn(Warning::SpecialVariable, loop.name->range,
                 "every command sets '$status'; choose another name");
}

/// `status=value`, and then a command that replaces it unread.
void checkOwnStatus(Context& context, const Command& previous, const Command& next) {
  const auto* assign = previous.as<Assign>();
  const Simple* call = simpleIn(&next);
  if (assign && !assign->body && isBareWord(*assign->bindings[0].name, "status") && call &&
      !isOneOf(context.callee(*call), ". eval exit") && !context.callee(*call).empty() &&
      !itemsOf(assign->bindings[0].value).empty() && knownText(*assign->bindings[0].value) != "" &&
      !readsVariable(next, "status"))
    context.warn(
        Warning::SpecialVariable, assign->bindings[0].name->range,
        "every command sets '$status', so the next one replaces this; choose another name");
}

/// `expr $n+1`
void checkExpression(Context& context, const Simple& call) {
  const auto* word = call.words.size() == 2 ? call.words[1]->as<Concat>() : nullptr;
  if (word && llvm::any_of(llvm::drop_begin(word->parts), [](const Word* part) {
        return bareText(*part).find_first_of("+-*/%") != std::string_view::npos;
      }))
    context.warn(Warning::ShAssignment, word->range,
                 "'expr' prints one word as it is; put blanks around the operator");
}

} // namespace

void checkAssignments(Context& context) {
  context.each<Assign>([&](const Assign& assign) {
    if (context.isExplained(assign))
      return;
    checkOperators(context, assign);
    for (const Binding& binding : assign.bindings) {
      checkTarget(context, *binding.name);
      checkSpecial(context, binding);
    }
  });
  context.each<Simple>([&](const Simple& call) { checkIncrement(context, call); });
  context.eachCall("expr", [&](const Simple& call) { checkExpression(context, call); });
  context.each<For>([&](const For& loop) { checkLoopVariable(context, loop); });
  context.eachPair([&](const Command& previous, const Command& next) {
    checkOwnStatus(context, previous, next);
  });
}

} // namespace rc::driver
