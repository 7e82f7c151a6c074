// Several words that were meant as a list, and one word that was meant as several.
#include "driver/check/checks.h"

#include <llvm/ADT/STLExtras.h>

namespace rc::driver {
namespace {

using namespace ast;

std::string_view extensionOf(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return dot == name.npos || dot == 0 || name.find('/', dot) != name.npos ? "" : name.substr(dot);
}

bool isReadAfter(const Context& context, std::string_view name, const Assign& assign) {
  const std::vector<Mention>& uses = context.variable(name).uses;
  return !uses.empty() && uses.back().node->range.begin > assign.range.end && !context.tests(name);
}

/// Whether the command after `name=value` is rather the value's second word.
bool continuesValue(const Context& context, const Assign& assign, const Simple& call) {
  const Binding& binding = assign.bindings.back();
  const std::string_view name = bareText(*binding.name);
  const Word& next = *call.words.front();
  const std::optional<std::string> text = constantText(next);
  if (!text)
    return call.words.size() == 1 && !name.empty() &&
           (plainVariable(next) == name ||
            (plainVariable(*binding.value) == name && plainVariable(next) != "*"));
  if (context.defines(*text) || isKnownProgram(*text))
    return false;
  if (next.wild || text->starts_with('-') || isNumber(*text) ||
      (name == "path" && (text->ends_with("/bin") || text == ".")))
    return true;
  if (text->starts_with("./") || text->starts_with('/'))
    return false;
  const bool areAlike = !extensionOf(*text).empty() &&
                        extensionOf(*text) == extensionOf(context.text(binding.value->range));
  return (areAlike ||
          (text->find('/') == text->npos && !isInherited(name) &&
           context.variable(name).definitions.size() == 1 && isReadAfter(context, name, assign))) &&
         !context.mayBeCommand(*text);
}

void checkParentheses(Context& context, const Assign& assign) {
  const Simple* call = assign.body ? assign.body->as<Simple>() : nullptr;
  if (!call || context.isExplained(assign) || !continuesValue(context, assign, *call))
    return;
  const Range words{assign.bindings.back().value->range.begin, call->range.end};
  context.explain(assign);
  context.explain(*call);
  context
      .warn(Warning::ListSyntax, words,
            "this runs " + quote(context.text(call->words.front()->range)) +
                " with the variable set for that command alone; a list needs parentheses")
      .suggest("(" + std::string(context.text(words)) + ")");
}

/// `(a, b, c)`
void checkCommas(Context& context, const List& list) {
  auto endsInComma = [&](const Word* item) { return context.at(item->range.end - 1) == ','; };
  if (list.items.size() > 2 && !endsInComma(list.items.back()) &&
      llvm::all_of(llvm::drop_end(list.items), endsInComma))
    context.warn(Warning::ListSyntax, list.range,
                 "the commas are part of the words; blanks alone separate those of a list");
}

bool hasBlank(const Word& value) {
  return knownText(value).value_or("").find(' ') != std::string::npos;
}

void reportUnsplit(Context& context, const Word& word, std::string_view outcome) {
  context.warn(Warning::UnsplitWord, word.range,
               "rc never splits a word at its blanks, so " + std::string(outcome) +
                   "; keep several words in a list");
}

/// Words in a row, and not a sentence or a header.
bool isRowOfWords(const Word& value) {
  return hasBlank(value) && knownText(value)->find_first_of(":,;!?") == std::string::npos;
}

void checkLoopWords(Context& context, const For& loop) {
  if (!loop.words || loop.words->items.size() != 1)
    return;
  const Word& word = *loop.words->items.front();
  const std::string_view text = bareText(word);
  const std::size_t dots = text.find("..");
  if (dots != text.npos && isNumber(text.substr(0, dots)))
    context.warn(Warning::ListSyntax, word.range, "rc has no ranges; write `{seq first last}");
  else if (isIdentifier(text) && text != bareText(*loop.name) && context.sets(text))
    reportMissingDollar(context, word);
  else if (isRowOfWords(word) || context.allValues(plainVariable(word), isRowOfWords) ||
           (word.is<Variable>() && word.as<Variable>()->form == Variable::Form::Joined))
    reportUnsplit(context, word, "the loop runs once");
}

void checkCallWords(Context& context, const Simple& call) {
  auto isCommandLine = [](const Word& value) {
    const std::string text = knownText(value).value_or("");
    return text.find(" -") != text.npos ||
           (hasBlank(value) && isKnownProgram(text.substr(0, text.find(' '))));
  };
  auto isOptions = [](const Word& value) {
    const std::string text = knownText(value).value_or("");
    return text.starts_with('-') && text.find(" -") != text.npos;
  };
  if (context.allValues(plainVariable(*call.words.front()), isCommandLine))
    reportUnsplit(context, *call.words.front(), "all of this is the program's name");
  for (std::size_t i = 1; i < call.words.size(); ++i)
    if (context.allValues(plainVariable(*call.words[i]), isOptions) &&
        isKnownProgram(context.callee(call)) &&
        !isOneOf(context.callee(call), "echo eval printf rx ssh test") &&
        !bareText(*call.words[i - 1]).starts_with('-'))
      reportUnsplit(context, *call.words[i], "these options are one argument");
}

/// `options=''` is one word, which a program gets as an argument and a list as an element.
void checkEmptyWord(Context& context, std::string_view name, const Mentions& mentions) {
  const std::vector<Mention>& settings = mentions.definitions;
  if (settings.size() < 2 || !settings[0].node->is<Assign>() || knownText(*settings[0].value) != "")
    return;
  auto extends = [&](const Mention& each) {
    return each.value && each.value->is<List>() &&
           llvm::any_of(itemsOf(each.value),
                        [&](const Word* item) { return plainVariable(*item) == name; });
  };
  auto isOption = [&](const Mention& each) {
    return each.value && context.text(each.value->range).starts_with('-');
  };
  const bool isList = llvm::all_of(llvm::drop_begin(settings), extends);
  if (!isList && !llvm::all_of(llvm::drop_begin(settings), isOption))
    return;
  auto countsAsWord = [&](const Mention& use) {
    const Node* parent = context.nodes().parentOf(*use.node);
    if (plainVariable(*use.node->as<Variable>()).empty())
      return false;
    if (const auto* call = parent->as<Simple>())
      return isKnownProgram(context.callee(*call)) &&
             !isOneOf(context.callee(*call), "echo eval printf rx ssh test");
    return parent->is<List>() && context.nodes().parentOf(*parent)->is<For>();
  };
  if (auto use = llvm::find_if(mentions.uses, countsAsWord); use != mentions.uses.end()) {
    Finding& finding = context.warn(Warning::EmptyWord, settings[0].value->range,
                                    "'' is one word, with nothing in it; no word at all is ()");
    finding.suggest("()");
    finding.note = Note{use->node->range, "this passes the empty word on"};
  }
}

} // namespace

void checkLists(Context& context) {
  context.each<Assign>([&](const Assign& assign) {
    checkParentheses(context, assign);
    for (const Binding& binding : assign.bindings)
      if (const auto* list = binding.value->as<List>())
        checkCommas(context, *list);
  });
  context.each<For>([&](const For& loop) {
    checkLoopWords(context, loop);
    if (loop.words)
      checkCommas(context, *loop.words);
  });
  context.each<Simple>([&](const Simple& call) { checkCallWords(context, call); });
  for (const auto& [name, mentions] : context.variables())
    checkEmptyWord(context, name, mentions);
}

} // namespace rc::driver
