// Calls of test that cannot give the answer that their author wanted.
#include "driver/check/checks.h"

#include <llvm/ADT/STLExtras.h>

namespace rc::driver {
namespace {

using namespace ast;
using Operation = Redirection::Operation;

constexpr std::string_view numericOperators = "-eq -ne -lt -le -gt -ge";

/// `test $n > 1`. test neither reads nor writes, so no file is of use to it.
bool checkArrows(Context& context, const Simple& call) {
  const Node* parent = context.nodes().parentOf(call);
  const auto* redirect = parent ? parent->as<Redirect>() : nullptr;
  if (!redirect || (call.words.size() > 1 && isBareWord(*call.words[1], "-t")))
    return false;
  const bool isExpr = context.callee(call) == "expr";
  for (const Redirection& each : redirect->redirections) {
    const bool isLess = each.operation == Operation::Read && each.descriptor == 0;
    const bool isMore = each.operation == Operation::Write && each.descriptor == 1;
    if ((!isLess && !isMore) || context.text(each.file->range).starts_with("/dev/") ||
        (isExpr && call.words.size() != 2))
      continue;
    const std::string advice = isExpr   ? "quote it"
                               : isLess ? "write '-lt' or '-le'"
                                        : "write '-gt' or '-ge'";
    context.warn(Warning::TestUsage, each.range,
                 std::string(isLess ? "'<' reads" : "'>' makes") +
                     " a file, and compares nothing; " + advice);
    return true;
  }
  return false;
}

/// A word that is the name of a variable, where a value is due.
bool checkBareName(Context& context, const Word& word) {
  const std::string_view name = bareText(word);
  if (!isIdentifier(name) || isNumber(name) || !context.sets(name))
    return false;
  reportMissingDollar(context, word);
  return true;
}

void checkComparison(Context& context, const Word& left, std::string_view op, const Word& right) {
  if (context.holdsStatus(left) && knownText(right) == "0") {
    context.warn(Warning::StatusValue, {left.range.begin, right.range.end},
                 "a command that succeeds leaves '$status' empty, and not 0; write '~ $status '''");
  } else if (isOneOf(op, numericOperators)) {
    for (const Word* side : {&left, &right})
      if (std::optional text = knownText(*side);
          text && !isNumber(text->substr(text->starts_with('-') || text->starts_with('+'))) &&
          !checkBareName(context, *side))
        context.warn(Warning::TestUsage, side->range,
                     quote(op) + " compares whole numbers, and " + quote(*text) +
                         " is none; '=' and '~' compare words");
  } else if (isOneOf(op, "= == !=")) {
    if (right.wild && !left.wild && constantText(right))
      context.warn(Warning::TestUsage, right.range,
                   "this pattern is replaced by the files that it matches; '~' matches a word");
    else if (knownText(right))
      checkBareName(context, left);
  } else if (isOneOf(op, "=~ ~ => =< -gte -lte -neq eq ne lt le gt ge")) {
    context.warn(Warning::TestUsage, {left.range.end + 1, right.range.begin - 1},
                 "test has no operator " + quote(op));
  }
}

void checkOperands(Context& context, const Simple& call) {
  const WordSpan words = argumentsOf(call);
  if (words.empty())
    return;
  auto textAt = [&](std::size_t i) { return knownText(*words[i]).value_or(""); };
  auto isEquals = [](const Word* part) { return isBareWord(*part, "="); };
  const std::string last = textAt(words.size() - 1);
  const auto* concat = words.back()->as<Concat>();
  if (words.size() == 1 && concat && llvm::any_of(concat->parts, isEquals))
    context.warn(Warning::TestUsage, concat->range,
                 "this is one word, so the test is always true; put blanks around the operator");
  else if (words.size() == 2 && (last == "=" || last == "!=" || isOneOf(last, numericOperators)) &&
           !textAt(0).starts_with('-'))
    context.warn(Warning::TestUsage, words.back()->range,
                 quote(last) + " lacks its second operand");
  else if (words.size() > 2 && isBareWord(*words.back(), "]") &&
           !isOneOf(textAt(words.size() - 2), "= !="))
    context.warn(Warning::TestUsage, words.back()->range, "'test' takes no ']'");
  else if (words.size() == 2 && isOneOf(textAt(0), "-n -z"))
    checkBareName(context, *words[1]);
  auto isLongList = [](const Word& value) {
    const auto* list = value.as<List>();
    return list && list->items.size() > 1 && llvm::all_of(list->items, [](const Word* item) {
             return item->is<Literal>() && !item->as<Literal>()->text.starts_with('-');
           });
  };
  if (words.size() == 2 && textAt(0).starts_with('-') &&
      context.allValues(plainVariable(*words[1]), isLongList))
    context.warn(Warning::TestUsage, words[1]->range,
                 quote(textAt(0)) + " takes one word, and this is several; test each in a loop");
  for (std::size_t i = 1; i + 1 < words.size(); ++i)
    checkComparison(context, *words[i - 1], textAt(i), *words[i + 1]);
}

} // namespace

void reportMissingDollar(Context& context, const Word& word) {
  const std::string name(bareText(word));
  context
      .warn(Warning::MissingDollar, word.range,
            "this is the word " + quote(name) + ", and not the variable's value")
      .suggest("$" + name);
}

void checkTestCalls(Context& context) {
  context.eachCall("test", [&](const Simple& call) {
    if (!checkArrows(context, call))
      checkOperands(context, call);
  });
  context.eachCall("expr", [&](const Simple& call) { checkArrows(context, call); });
}

} // namespace rc::driver
