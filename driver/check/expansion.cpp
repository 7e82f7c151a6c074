// Patterns that rc replaces by file names where it should not, and the reverse.
#include "driver/check/checks.h"

namespace rc::driver {
namespace {

using namespace ast;

/// `rm '*.o'` and `for(file in '*.c')`
void checkFileNames(Context& context, WordSpan words) {
  for (const Word* word : words)
    if (const std::string text = knownText(*word).value_or("");
        (text.starts_with("*.") || text.find("/*") != text.npos) && !text.starts_with('-') &&
        !namesDevice(text))
      context.warn(Warning::QuotedPattern, word->range, "in quotes, wildcards match no files");
}

void reportExpansion(Context& context, const Word& word, std::string_view program) {
  Finding& finding = context.warn(Warning::UnquotedPattern, word.range,
                                  "rc replaces this by the files that it matches before " +
                                      quote(program) + " sees it; quote it");
  if (bareLiteral(word))
    finding.suggest("'" + std::string(bareText(word)) + "'");
}

void checkUnquoted(Context& context) {
  context.eachCall("find", [&](const Simple& call) {
    for (std::size_t i = 2; i < call.words.size(); ++i)
      if (call.words[i]->wild && isOneOf(bareText(*call.words[i - 1]), "-name -iname -path -regex"))
        reportExpansion(context, *call.words[i], "find");
  });
  context.eachCall("egrep grep tr", [&](const Simple& call) {
    for (const Word* word : argumentsOf(call)) {
      const std::string_view text = context.text(word->range);
      if (word->wild && text.find('/') == text.npos && text.find_first_of("*[") == 0)
        reportExpansion(context, *word, context.callee(call));
      if (!text.starts_with('-') || text == "-f")
        break;
    }
  });
  context.eachCall("expr echo", [&](const Simple& call) {
    if (context.callee(call) == "echo" && !feedsCalculator(context, call))
      return;
    for (const Word* word : argumentsOf(call))
      if (isBareWord(*word, "*"))
        reportExpansion(context, *word, context.callee(call));
  });
}

} // namespace

bool feedsCalculator(const Context& context, const Simple& call) {
  const Node* parent = context.nodes().parentOf(call);
  const auto* pipeline = parent ? parent->as<Pipeline>() : nullptr;
  return pipeline && pipeline->stages.size() == 1 && pipeline->last &&
         isOneOf(context.callee(*pipeline->last), "bc dc hoc");
}

void checkExpansion(Context& context) {
  context.eachCall("cat chmod cp ls mv rm wc",
                   [&](const Simple& call) { checkFileNames(context, argumentsOf(call)); });
  context.each<For>([&](const For& loop) {
    if (loop.words && loop.words->items.size() == 1)
      checkFileNames(context, loop.words->items);
  });
  checkUnquoted(context);
}

} // namespace rc::driver
