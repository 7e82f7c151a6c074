// Subscripts that select nothing, or not what they say, and those that rc does not see as such.
#include "driver/check/checks.h"

#include "frontend/characters.h"

#include <algorithm>

namespace rc::driver {
namespace {

using namespace ast;

/// Empty if nothing is wrong with it.
std::string faultOfSubscript(std::string_view text) {
  if (text.starts_with('-'))
    return "rc does not count from the end; the last element is '$name($#name)'";
  const std::size_t size = text.size();
  const std::uint64_t first = takeNumber(text);
  if (text.size() < size && first == 0)
    return "elements count from 1, so this selects nothing";
  const bool isRange = text.size() < size && text.starts_with('-');
  text.remove_prefix(isRange);
  if (isRange && isNumber(text))
    return takeNumber(text) < first ? "this range runs backwards, so it selects nothing" : "";
  return text.empty()
             ? ""
             : "a subscript is a number, or a range like '2-4' or '2-'; blanks separate several";
}

void checkSubscript(Context& context, const Variable& variable, const Word& subscript) {
  auto complain = [&](std::string message) {
    context.warn(Warning::BadSubscript, subscript.range, std::move(message));
  };
  const std::optional<std::string> text = constantText(subscript);
  if (!text) {
    const auto* concat = subscript.as<Concat>();
    const std::string_view rest = concat ? bareText(*concat->parts[1]) : "";
    if (rest.size() > 1 && isNumber(rest.substr(1)) &&
        (rest.starts_with('+') || (rest.starts_with('-') && isCount(*concat->parts[0]))))
      complain("rc does no arithmetic, here or elsewhere; write `{expr ...}");
    return;
  }
  if (bareLiteral(subscript) && !isNumber(*text) && isIdentifier(*text) && context.sets(*text))
    return reportMissingDollar(context, subscript);
  if (std::string fault = faultOfSubscript(*text); !fault.empty())
    return complain(std::move(fault));

  std::string_view digits = *text;
  auto isShorter = [index = takeNumber(digits)](const Word& value) {
    const Word* word = &value;
    const WordSpan items = itemsOf(word);
    return !items.empty() && items.size() < index &&
           std::all_of(items.begin(), items.end(), [](auto* item) { return knownText(*item); });
  };
  const std::string_view name = variableName(variable);
  if (digits.empty() && name != "*" && !isInherited(name) && !context.tests(name) &&
      context.allValues(name, isShorter))
    complain(quote(name) + " never has that many elements");
}

/// `$"1` and `$1(2)` read a variable whose name is a digit, which is not the argument.
void checkArgument(Context& context, const Variable& variable) {
  const std::string name(variableName(variable));
  if (!variable.readsArguments() && argumentIndex(name) && !context.sets(name))
    context.warn(Warning::BadSubscript, variable.range,
                 "only '$" + name + "' and '$#" + name +
                     "' read an argument, so this is always empty; assign it to a variable first");
}

/// `$list[1]`, but not the pattern `$name[0-9]`
void checkSquareBrackets(Context& context, const Concat& concat) {
  for (std::size_t i = 1; i < concat.parts.size(); ++i) {
    const Word& variable = *concat.parts[i - 1];
    const std::string_view text = bareText(*concat.parts[i]);
    if (plainVariable(variable).empty() || context.at(variable.range.end) != '[')
      continue;
    const bool holdsVariable = text == "[" && i + 2 < concat.parts.size() &&
                               plainVariable(*concat.parts[i + 1]).size() == 1 &&
                               bareText(*concat.parts[i + 2]) == "]";
    if (holdsVariable || text.starts_with("[-1]") ||
        (byteAt(text, 2) == ']' && (isDigit(text[1]) || text[1] == '@' || text[1] == '*')))
      context.warn(Warning::BadSubscript, {variable.range.begin, concat.parts[i]->range.end},
                   "square brackets make a pattern; rc writes a subscript as '$name(1)'");
  }
}

/// `$list (1)`. Nobody else puts one number in parentheses.
void checkDetached(Context& context, const Simple& call) {
  for (std::size_t i = 1; i < call.words.size(); ++i)
    if (const auto* list = call.words[i]->as<List>(); list && list->items.size() == 1 &&
                                                      isNumber(bareText(*list->items[0])) &&
                                                      !plainVariable(*call.words[i - 1]).empty())
      context
          .warn(Warning::BadSubscript, {call.words[i - 1]->range.end, list->range.end},
                "after a blank, this is a list of its own and no subscript")
          .suggest(std::string(context.text(list->range)));
}

} // namespace

void checkSubscripts(Context& context) {
  context.each<Variable>([&](const Variable& variable) {
    checkArgument(context, variable);
    if (variable.subscripts)
      for (const Word* subscript : variable.subscripts->items)
        checkSubscript(context, variable, *subscript);
  });
  context.each<Concat>([&](const Concat& concat) { checkSquareBrackets(context, concat); });
  context.each<Simple>([&](const Simple& call) { checkDetached(context, call); });
}

} // namespace rc::driver
