#include "lower/emit/cpp/expression.h"

#include "lower/emit/cpp/draft.h"
#include "lower/emit/cpp/text.h"
#include "runtime/value/wildcard.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <bit>

namespace rc::cpp {
namespace {

/// A longer list of literals is one string, which costs the compiler far less.
constexpr std::size_t mostLiterals = 256;
constexpr std::size_t mostFormattedItems = 100;

Expression literalOf(const std::string& word, bool mayBreakLines) {
  const bool wild = hasWildcards(word);
  return {.form = Expression::Form::Literal,
          .text = literal(unmarkWildcards(word), mayBreakLines) + (wild ? "_pattern" : ""),
          .word = wild ? std::nullopt : std::optional(word),
          .name = unmarkWildcards(word),
          .wild = wild,
          .mayBeEmpty = false,
          .mayBeLong = false};
}

std::optional<Expression> splitString(const ir::Words& words) {
  const std::string all = llvm::join(words, "");
  for (char separator : llvm::StringRef(" ,:;|~"))
    if (!hasWildcards(all) && all.find(separator) == std::string::npos)
      return Expression::object("List{" +
                                    stringLiteral(llvm::join(words, std::string(1, separator))) +
                                    "}.split('" + separator + "')",
                                "words");
  return std::nullopt;
}

template <class Spell>
std::string joinItems(const std::vector<Expression>& items, llvm::StringRef between, Spell spell) {
  return llvm::join(llvm::map_range(items, spell), between) +
         std::string(items.size() > mostFormattedItems, note::unwieldy);
}

} // namespace

bool conflict(unsigned first, unsigned second) {
  constexpr unsigned failures = FailsIfEmpty | FailsIfUnequal | FailsAsName | FailsAsLocal;
  if (first == 0 || second == 0)
    return false;
  return ((first | second) & RunsCommands) || ((first & failures) && (second & failures) &&
                                               std::popcount((first | second) & failures) > 1);
}

Expression Expression::object(std::string text, std::string name) {
  return {.text = std::move(text), .name = std::move(name)};
}

Expression Expression::constant(const ir::Words& words, bool mayBreakLines) {
  if (words.size() == 1)
    return literalOf(words.front(), mayBreakLines);
  if (words.size() > mostLiterals)
    if (std::optional split = splitString(words))
      return *split;
  std::vector<Expression> items;
  for (const std::string& word : words)
    items.push_back(literalOf(word, mayBreakLines));
  return list(std::move(items));
}

Expression Expression::list(std::vector<Expression> parts) {
  Expression result{.form = Form::Braces, .name = "words"};
  for (Expression& part : parts) {
    result.absorb(part);
    result.mayBeEmpty &= part.mayBeEmpty;
    if (part.form == Form::Braces)
      llvm::move(part.items, std::back_inserter(result.items));
    else
      result.items.push_back(std::move(part));
  }
  return result;
}

Expression Expression::concatenation(std::vector<Expression> parts, bool mayBreakLines) {
  Expression result{.form = Form::Concatenation};
  for (Expression& part : parts) {
    if (part.word && !result.items.empty() && result.items.back().word)
      result.items.back() = literalOf(*result.items.back().word + *part.word, mayBreakLines);
    else
      result.items.push_back(std::move(part));
  }
  if (result.items.size() == 1)
    return result.items.front();

  result.mayBeEmpty = result.items.front().mayBeEmpty;
  result.mayBeLong = result.items.front().mayBeLong;
  for (const Expression& item : llvm::drop_begin(result.items))
    result.effects |= result.joinShape(item);
  for (const Expression& item : result.items) {
    result.absorb(item);
    if (result.name.empty() && item.form == Form::Object)
      result.name = item.name;
  }
  result.name += result.wild ? "_pattern" : "_joined";
  result.depth += result.items.size();
  result.text =
      joinItems(result.items, " ^ ", [](const Expression& item) { return item.asOperand(); });
  return result;
}

unsigned Expression::joinShape(const Expression& right) {
  const unsigned failures = (mayBeEmpty || right.mayBeEmpty ? FailsIfEmpty : Effect{}) |
                            (mayBeLong && right.mayBeLong ? FailsIfUnequal : Effect{});
  mayBeEmpty &= right.mayBeEmpty;
  mayBeLong |= right.mayBeLong;
  return failures;
}

void Expression::absorb(const Expression& part) {
  effects |= part.effects;
  wild |= part.wild;
  depth = std::max(depth, part.depth + 1);
}

std::string Expression::asArgument() const { return form == Form::Braces ? asBraces() : text; }

std::string Expression::asBraces() const {
  if (form != Form::Braces)
    return "{" + text + "}";
  return "{" + joinItems(items, ", ", [](const Expression& item) { return item.text; }) + "}";
}

std::string Expression::asOperand() const { return form == Form::Literal ? text : asObject(); }

std::string Expression::asObject() const {
  if (form == Form::Object)
    return text;
  return form == Form::Concatenation ? "(" + text + ")" : (wild ? "Pattern" : "List") + asBraces();
}

} // namespace rc::cpp
