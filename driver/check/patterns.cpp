// Matches and cases whose subjects or patterns are not what they were meant to be.
#include "driver/check/checks.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace rc::driver {
namespace {

using namespace ast;

bool isConstant(const Word* word) { return constantText(*word).has_value(); }

/// Text that nobody compares a word with, unless they take it for a pattern.
bool looksLikePattern(std::string_view text) {
  const bool hasStar = text.starts_with('*') != text.ends_with('*') ||
                       text.find("*.") != text.npos || (text.size() > 2 && text.starts_with('*'));
  // Plan 9's kernel has variables like `*nomp`.
  const bool isBootVariable = text.starts_with('*') && isIdentifier(text.substr(1));
  return text == "-*" || text.find("[0-9]") != text.npos || text.find("[a-z]") != text.npos ||
         (hasStar && llvm::any_of(text, llvm::isAlnum) && text.find(' ') == text.npos &&
          !isBootVariable);
}

class Patterns {
public:
  explicit Patterns(Context& context) : context_(context) {
    context.each<Literal>([&](const Literal& literal) {
      if (literal.wild)
        expanded_.insert(starred(literal.text));
    });
  }

  void check(const Match& match) {
    const WordSpan patterns = match.patterns->items;
    if (checkShape(match) || checkOrder(match))
      return;
    if (llvm::all_of(patterns, isConstant))
      checkSubject(*match.subject);
    for (const Word* pattern : patterns)
      checkPattern(*match.subject, *pattern);
    checkStatus(*match.subject, patterns);
    checkCount(match);
  }

  void check(const Switch& node) {
    const WordSpan subjects = itemsOf(node.subject);
    const Word& subject = subjects.size() == 1 ? *subjects.front() : *node.subject;
    std::vector<const Word*> patterns;
    for (const Switch::Case& arm : node.cases)
      llvm::append_range(patterns, arm.patterns->items);
    if (llvm::all_of(patterns, isConstant))
      checkSubject(subject);
    for (const Word* pattern : patterns)
      checkPattern(subject, *pattern);
    checkStatus(subject, patterns);
    checkLabels(node, patterns);
  }

private:
  static std::string_view starred(std::string_view text) {
    return text.substr(std::min(text.find_first_of("*["), text.size()));
  }

  bool misuse(Range range, std::string message) {
    context_.warn(Warning::MatchUsage, range, std::move(message));
    return true;
  }

  bool checkShape(const Match& match) {
    const WordSpan patterns = match.patterns->items;
    if (patterns.empty() || (patterns.size() == 1 && itemsOf(patterns[0]).empty()))
      return misuse(match.range, "'~' with no pattern never matches; '~ $#name 0' tests for an "
                                 "empty list");
    const Node* parent = context_.nodes().parentOf(match);
    if (const auto* pipeline = parent ? parent->as<Pipeline>() : nullptr;
        pipeline && pipeline->last != &match)
      return misuse(match.range,
                    "the '|' after this starts a pipeline; separate patterns with blanks");
    const std::string_view op = context_.text(patterns[0]->range);
    if (patterns.size() == 2 && isOneOf(op, "= == != =~ -eq -ne -lt -le -gt -ge") &&
        !context_.text(patterns[1]->range).starts_with('-'))
      return misuse(patterns[0]->range, "'~' takes no operator, so this is one more pattern");
    for (const Word* word : patterns.subspan(1))
      if (isBareWord(*word, "~") && word != patterns.back())
        return misuse(word->range, "this is one more pattern; join two matches with '&&' or '||'");
    return false;
  }

  /// `name=''`, and then `~ $#name 0`
  void checkCount(const Match& match) {
    const std::string_view name = variableName(*match.subject);
    const std::vector<Mention>& settings = context_.variable(name).definitions;
    auto isOneWord = [](const Word& value) {
      return knownText(value) ||
             (value.is<Variable>() && value.as<Variable>()->form == Variable::Form::Joined);
    };
    if (isCount(*match.subject) && match.patterns->items.size() == 1 &&
        isBareWord(*match.patterns->items[0], "0") && context_.allValues(name, isOneWord) &&
        knownText(*settings[0].value).value_or("").empty() &&
        settings[0].role == Mention::Role::Definition &&
        !context_.nodes().parentOf(*settings[0].node) &&
        settings[0].node->range.end < match.range.begin)
      context_
          .warn(Warning::EmptyWord, match.range,
                quote(name) + " is always one word, even when that is ''; write '~ $" +
                    std::string(name) + " '''")
          .note = Note{settings[0].value->range, "no word at all is ()"};
  }

  bool checkOrder(const Match& match) {
    const Word& subject = *match.subject;
    const WordSpan patterns = match.patterns->items;
    auto isValue = [](const Word* word) { return word->is<Variable>() || word->is<Capture>(); };
    if (subject.wild && isConstant(&subject) && llvm::all_of(patterns, isValue)) {
      Finding& finding = context_.warn(Warning::SwappedMatch, subject.range,
                                       "'~' takes the subject first, so this pattern is replaced "
                                       "by the files that it matches");
      if (patterns.size() == 1) {
        finding.range.end = match.range.end;
        finding.suggest(std::string(context_.text(patterns[0]->range)) + ' ' +
                        std::string(context_.text(subject.range)));
      }
      return true;
    }
    auto isLongList = [](const Word& value) {
      const auto* list = value.as<List>();
      return list && list->items.size() > 1 && llvm::all_of(list->items, isConstant);
    };
    auto isOneItem = [](const Word* word) {
      const std::string text = knownText(*word).value_or(isNumber(plainVariable(*word)) ? "x" : "");
      return !text.empty() && text.find(' ') == text.npos;
    };
    if (!llvm::all_of(patterns, isOneItem) ||
        !context_.allValues(plainVariable(subject), isLongList))
      return false;
    context_.warn(Warning::SwappedMatch, match.range,
                  "the subject's words are joined with spaces, so this never matches; to look for "
                  "a word in a list, write '~ word $list'");
    return true;
  }

  void checkSubject(const Word& subject) {
    const std::string_view name = bareText(subject);
    if (isIdentifier(name) && !isNumber(name) && (name == "status" || context_.sets(name)))
      reportMissingDollar(context_, subject);
  }

  void checkPattern(const Word& subject, const Word& pattern) {
    const std::string text = constantText(pattern).value_or("");
    auto isQuotedPattern = [&](const Word& word) {
      // A pattern that matched no file stands for itself, and scripts test for that.
      const std::string value = knownText(word).value_or("");
      return looksLikePattern(value) && !expanded_.contains(starred(value));
    };
    if (isCount(subject) && knownText(pattern) && !isNumber(text))
      misuse(pattern.range, "a count is a number, so it never matches " + quote(text));
    else if (pattern.wild && (text.find("[[:") != text.npos || text.find("]+") != text.npos))
      misuse(pattern.range, "a pattern is no regular expression; it has only '*', '?' and classes "
                            "like '[a-z]'");
    else if (isQuotedPattern(pattern) && !subject.wild)
      context_.warn(Warning::QuotedPattern, pattern.range,
                    "in quotes, wildcards match only themselves");
    else if (context_.allValues(plainVariable(pattern), isQuotedPattern))
      context_.warn(Warning::QuotedPattern, pattern.range,
                    "wildcards that come from a variable match only themselves; write the pattern "
                    "here, or use 'eval'");
  }

  /// `~ $status 0`
  void checkStatus(const Word& subject, WordSpan patterns) {
    if (!context_.holdsStatus(subject) || llvm::any_of(patterns, [](const Word* word) {
          return !constantText(*word) || knownText(*word) == "";
        }))
      return;
    for (const Word* pattern : patterns)
      if (knownText(*pattern) == "0")
        context_
            .warn(Warning::StatusValue, pattern->range,
                  "a command that succeeds leaves '$status' empty, and not 0")
            .suggest("''");
  }

  void checkLabels(const Switch& node, WordSpan patterns) {
    auto endsWith = [&](char mark) {
      return [=, this](const Word* word) {
        return context_.text(word->range).size() > 1 && context_.at(word->range.end - 1) == mark;
      };
    };
    // With a colon, `case *:` catches nothing, and so every label has the fault.
    if (node.cases.size() > 1 && patterns.size() == node.cases.size() &&
        llvm::all_of(patterns, endsWith(':')))
      for (const Word* pattern : patterns)
        misuse(pattern->range,
               "the ':' is part of the pattern; a label ends at a ';' or a newline");
    for (const Switch::Case& arm : node.cases) {
      const WordSpan words = arm.patterns->items;
      if (words.size() > 1 && llvm::all_of(words.first(words.size() - 1), endsWith(',')) &&
          !endsWith(',')(words.back()))
        misuse(words.front()->range,
               "the ',' is part of the pattern; separate patterns with blanks");
    }
    const WordSpan last = node.cases.back().patterns->items;
    if (last.size() == 1 && node.cases.size() > 1 && knownText(*last[0]) == "*" &&
        llvm::none_of(patterns, [](const Word* word) {
          return isOneOf(knownText(*word).value_or(""), "+ - / ?");
        }))
      context_.warn(Warning::QuotedPattern, last[0]->range, "in quotes, '*' matches only itself")
          .suggest("*");
    for (std::size_t i = 1; i < node.cases.size(); ++i)
      checkFallThrough(node.cases[i - 1], node.cases[i]);
  }

  /// A comment, a `;` or a blank line shows that an empty case is meant, and so does an exception
  /// to a wider pattern.
  void checkFallThrough(const Switch::Case& arm, const Switch::Case& next) {
    const std::string_view between =
        context_.text({arm.patterns->range.end, next.patterns->range.begin});
    if (arm.body->commands.empty() && !next.patterns->wild && llvm::count(between, '\n') == 1 &&
        between.find_first_of("#;") == between.npos)
      context_.warn(Warning::EmptyCase, arm.patterns->range,
                    "this case does nothing, and does not go on to the next; one 'case' takes "
                    "several patterns");
  }

  Context& context_;
  /// The script's unquoted patterns, from their first wildcards on.
  std::unordered_set<std::string_view> expanded_;
};

/// `! ~ $x a || ! ~ $x b` and `~ $x a && ~ $x b`
void checkContradiction(Context& context, const AndOr& chain) {
  const bool isAnd = chain.links.front().onSuccess;
  auto exactMatch = [&](const Command* command) -> const Match* {
    if (!isAnd)
      command = command && command->is<Not>() ? command->as<Not>()->body : nullptr;
    const auto* match = command ? command->as<Match>() : nullptr;
    return match && match->subject->is<Variable>() && variableName(*match->subject) != "status" &&
                   match->patterns->items.size() == 1 && knownText(*match->patterns->items[0])
               ? match
               : nullptr;
  };
  const Match* left = exactMatch(chain.first);
  const Match* right = exactMatch(chain.links.front().command);
  if (left && right && context.text(left->subject->range) == context.text(right->subject->range) &&
      knownText(*left->patterns->items[0]) != knownText(*right->patterns->items[0]))
    context.warn(Warning::MatchUsage, chain.links.front().op,
                 std::string("no word matches both patterns, so this is always ") +
                     (isAnd ? "false" : "true") + "; one '~' takes several");
}

} // namespace

void checkPatterns(Context& context) {
  Patterns patterns(context);
  context.each<Match>([&](const Match& match) { patterns.check(match); });
  context.each<Switch>([&](const Switch& node) { patterns.check(node); });
  context.each<AndOr>([&](const AndOr& chain) { checkContradiction(context, chain); });
}

} // namespace rc::driver
