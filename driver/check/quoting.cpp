// Characters that are special to sh and ordinary to rc: in quotes, escapes and classes.
#include "driver/check/checks.h"

#include "frontend/characters.h"
#include "frontend/walk.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace rc::driver {
namespace {

using namespace ast;

/// What sh would make of the text between double quotes, if that is simple to say in rc.
std::optional<std::string> requote(std::string_view inside) {
  if (inside == "$@")
    return "$*";
  if (inside.starts_with('$') && (inside == "$*" || isIdentifier(inside.substr(1))))
    return "$\"" + std::string(inside.substr(1));
  if (inside.find_first_of("$`\\'") == inside.npos)
    return "'" + std::string(inside) + "'";
  return std::nullopt;
}

void checkDoubleQuotes(Context& context) {
  std::vector<std::uint32_t> quotes;
  context.each<Literal>([&](const Literal& literal) {
    for (std::size_t i = 0; !literal.quoted && i < literal.text.size(); ++i)
      if (literal.text[i] == '"')
        quotes.push_back(literal.range.begin + i);
  });
  std::sort(quotes.begin(), quotes.end());

  // A quote in the middle of a word is mostly meant as text, as in `href="$url"`. plan9port has
  // commands named " and "".
  std::unordered_set<std::uint32_t> values;
  std::unordered_set<std::uint32_t> commands;
  context.each<Assign>([&](const Assign& assign) {
    for (const Binding& binding : assign.bindings)
      values.insert(binding.value->range.begin);
  });
  context.each<Simple>([&](const Simple& call) {
    if (isOneOf(context.text(call.words.front()->range), "\" \"\""))
      commands.insert(call.range.begin);
  });

  for (std::size_t i = 0; i + 1 < quotes.size(); ++i) {
    Range range{quotes[i], quotes[i + 1] + 1};
    std::string_view inside = context.text({range.begin + 1, range.end - 1});
    if (inside.find('\n') != inside.npos)
      continue;
    ++i;
    char before = context.at(range.begin - 1);
    bool startsWord = range.begin == 0 || values.contains(range.begin) ||
                      std::string_view(" \t\n({<>").find(before) != std::string_view::npos;
    if (!startsWord || commands.contains(range.begin))
      continue;
    Finding& finding = context.warn(Warning::DoubleQuotes, range,
                                    "double quotes are ordinary characters in rc, and stay in the "
                                    "word; quote with '...', and write variables outside");
    if (char after = context.at(range.end); !isWordByte(after) && after != '\'' && after != '(')
      finding.replacement = requote(inside);
  }
}

void checkBackslash(Context& context, const Literal& literal) {
  if (literal.quoted || !literal.text.ends_with('\\') || literal.text.ends_with("\\\\"))
    return;
  Range range{literal.range.end - 1, literal.range.end + 1};
  char next = context.at(literal.range.end);
  const bool isAlone = literal.text.size() == 1;
  if (isBlank(next) &&
      context.at(context.text().find_first_not_of(blanks, literal.range.end)) == '\n')
    context.warn(Warning::BackslashEscape, range,
                 "a blank follows this backslash, so it does not continue the line");
  else if (next == ' ' && !isAlone && llvm::isAlnum(context.at(range.begin - 1)) &&
           isWordByte(context.at(range.end)))
    context.warn(Warning::BackslashEscape, range,
                 "a backslash escapes nothing in rc, so the word ends here; write it in quotes");
  else if (isAlone && (next == ';' || next == '$' || next == '|' || next == '&'))
    context.warn(Warning::BackslashEscape, range,
                 "a backslash escapes nothing in rc; write " + quote({&next, 1}) + " in quotes");
}

/// `negation` is the `!` or `^` after a bracket.
void reportClass(Context& context, std::uint32_t negation, bool isPattern) {
  Finding& finding =
      context.warn(Warning::NegatedClass, {negation - 1, negation + 1},
                   context.at(negation) == '!'
                       ? "'[!' starts a class that holds '!'; rc negates a class with '[~'"
                       : "this '^' joins two words and vanishes; rc negates a class with '[~', and "
                         "a regular expression needs quotes");
  if (isPattern)
    finding.suggest("[~");
}

/// A class of punctuation alone, as in `[!?]`, means what it says.
bool closesClass(std::string_view rest) {
  std::size_t end = rest.find(']', 1);
  return end != rest.npos && rest.substr(0, end).find_first_not_of("!?,:;%@+.") != rest.npos;
}

void checkClasses(Context& context) {
  // Elsewhere the word may be meant for a program that has its own patterns.
  std::unordered_set<const Node*> patterns;
  auto addPatterns = [&](const List& list) {
    for (const Word* pattern : list.items) {
      patterns.insert(pattern);
      if (pattern->is<Concat>())
        forEachChild(*pattern, [&](const Node& part) { patterns.insert(&part); });
    }
  };
  context.each<Match>([&](const Match& match) { addPatterns(*match.patterns); });
  context.each<Switch>([&](const Switch& node) {
    for (const Switch::Case& arm : node.cases)
      addPatterns(*arm.patterns);
  });

  context.each<Literal>([&](const Literal& literal) {
    std::size_t at = literal.wild ? literal.text.find("[!") : literal.text.npos;
    if (at != literal.text.npos && closesClass(literal.text.substr(at + 2)))
      reportClass(context, literal.range.begin + at + 1, patterns.contains(&literal));
  });
  context.each<Concat>([&](const Concat& concat) {
    for (std::size_t i = 1; i < concat.parts.size(); ++i) {
      const Literal* left = bareLiteral(*concat.parts[i - 1]);
      const Literal* right = bareLiteral(*concat.parts[i]);
      if (left && right && left->text.ends_with('[') && closesClass(right->text) &&
          right->range.begin == left->range.end + 1)
        reportClass(context, left->range.end, patterns.contains(&concat));
    }
  });
}

} // namespace

void checkQuoting(Context& context) {
  checkDoubleQuotes(context);
  context.each<Literal>([&](const Literal& literal) { checkBackslash(context, literal); });
  checkClasses(context);
}

} // namespace rc::driver
