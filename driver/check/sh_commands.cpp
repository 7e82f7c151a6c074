// Commands and redirections of sh that rc parses as something else.
#include "driver/check/checks.h"

namespace rc::driver {
namespace {

using namespace ast;

struct Habit {
  Warning warning;
  std::string_view names;
  std::string_view advice;
};

constexpr Habit habits[] = {
    {Warning::ShKeyword, "else", "write 'if not'"},
    {Warning::ShKeyword, "elif", "write 'if not if(condition) command'"},
    {Warning::ShKeyword, "then fi", "write 'if(condition){ commands }'"},
    {Warning::ShKeyword, "do done", "put the body of a loop in braces"},
    {Warning::ShKeyword, "until", "write 'while(! condition) command'"},
    {Warning::ShKeyword, "esac", "write 'switch(word){ case pattern; commands }'"},
    {Warning::ShBuiltin, "export", "every variable is exported already"},
    {Warning::ShBuiltin, "local declare typeset",
     "'name=value { commands }' sets a variable for those commands only"},
    {Warning::ShBuiltin, "return", "the function goes on, so put the rest of it under 'if not'"},
    {Warning::ShBuiltin, "break", "the loop goes on, so test a variable in its condition"},
    {Warning::ShBuiltin, "continue", "the loop's body goes on, so put the rest under 'if not'"},
    {Warning::ShBuiltin, "source", "write '.'"},
    {Warning::ShBuiltin, "unset", "write 'name=()'"},
    {Warning::ShBuiltin, "set", "write 'flag e +' for a flag, or '*=(words)' for the arguments"},
    {Warning::ShBuiltin, "trap", "define a function such as 'sigexit' or 'sigint'"},
    {Warning::ShBuiltin, "alias", "write 'fn name { command $* }'"},
};

/// `export name=value`, and no more.
bool exportsOneAssignment(const Context& context, const Simple& call) {
  if (context.callee(call) != "export" || call.words.size() != 2)
    return false;
  const auto* word = call.words[1]->as<Concat>();
  return word && word->parts.size() > 2 && isIdentifier(context.text(word->parts[0]->range)) &&
         isBareWord(*word->parts[1], "=");
}

void checkName(Context& context, const Simple& call, bool followsIf) {
  const Word& first = *call.words.front();
  std::string_view name = bareLiteral(first) ? context.callee(call) : "";
  if (name == "case")
    context.warn(Warning::ShKeyword, first.range,
                 "'case' is a label only directly inside 'switch(word){ ... }'; here it runs as a "
                 "command");
  for (const Habit& habit : habits) {
    if (!isOneOf(name, habit.names))
      continue;
    std::string kind = habit.warning == Warning::ShKeyword ? "keyword " : "builtin ";
    Finding& finding =
        context.warn(habit.warning, first.range,
                     "rc has no " + kind + quote(name) + "; " + std::string(habit.advice));
    if (name == "else" && followsIf) {
      finding.replacement = "if not";
    } else if (name == "source") {
      finding.replacement = ".";
    } else if (exportsOneAssignment(context, call)) {
      finding.range = call.range;
      finding.replacement = context.text({call.words[1]->range.begin, call.range.end});
    }
  }
}

void checkBrackets(Context& context, const Simple& call) {
  std::string_view name = context.callee(call);
  const Word& last = *call.words.back();
  if (name == "[[" && isBareWord(last, "]]")) {
    context.warn(Warning::BracketTest, call.range, "rc has no '[[ ... ]]'; use '~' or 'test'");
  } else if (name == "[" && isBareWord(last, "]")) {
    Finding& finding = context.warn(Warning::BracketTest, call.range,
                                    "'[' is a program of Unix that Plan 9 lacks; rc scripts call "
                                    "'test', or compare words with '~'");
    std::string_view inside = context.text({call.words.front()->range.end, last.range.begin});
    if (!context.defines("test") && inside.find('\n') == inside.npos)
      finding.replacement = "test" + std::string(inside, 0, inside.find_last_not_of(blanks) + 1);
  }
}

/// `2>file`
void checkDescriptors(Context& context, const Redirect& redirect) {
  const auto* call = redirect.body ? redirect.body->as<Simple>() : nullptr;
  // The number is all that `echo 1>file` has to write.
  if (!call || (call->words.size() == 2 && context.callee(*call) == "echo"))
    return;
  for (const Word* word : call->words) {
    std::uint32_t end = word->range.end;
    if (context.at(end) != '>' || !(isBareWord(*word, "1") || isBareWord(*word, "2")))
      continue;
    std::string arrow = context.at(end + 1) == '>' ? ">>" : ">";
    Range range{word->range.begin, static_cast<std::uint32_t>(end + arrow.size())};
    if (context.at(range.end) == '[')
      continue;
    std::string number(context.text(word->range));
    std::string spelling = arrow + '[' + number.front() + ']';
    Finding& finding =
        context.warn(Warning::ShRedirection, range,
                     "this " + quote(number) + " is an argument, not a descriptor; " +
                         "rc writes " + quote(context.text(range)) + " as " + quote(spelling));
    // A 1 could well be the argument, as in `sleep 1>file`.
    if (number == "2")
      finding.replacement = spelling;
  }
}

/// `&>file` and `|&`
void checkAmpersand(Context& context, const Background& job) {
  std::uint32_t end = job.range.end;
  if (context.at(end) == '>')
    context.warn(Warning::ShRedirection, {end - 1, end + 1},
                 "'&>' starts a job and then empties the file; rc writes '>file >[2=1]'");
  else if (job.body && context.at(end - 2) == '|')
    context.warn(Warning::ShRedirection, {end - 2, end},
                 "'|&' starts a job that pipes into nothing; rc writes '>[2=1] |'");
}

} // namespace

void checkShCommands(Context& context) {
  std::unordered_set<const Command*> afterIf;
  context.eachPair([&](const Command& previous, const Command& next) {
    if (finalIf(&previous))
      afterIf.insert(&next);
  });
  context.each<Simple>([&](const Simple& call) {
    checkName(context, call, afterIf.contains(&call));
    checkBrackets(context, call);
  });
  context.each<Redirect>([&](const Redirect& redirect) { checkDescriptors(context, redirect); });
  context.each<Background>([&](const Background& job) { checkAmpersand(context, job); });
}

} // namespace rc::driver
