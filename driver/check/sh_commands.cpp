// Commands and redirections of sh that rc parses as something else.
#include "driver/check/checks.h"

#include <algorithm>

namespace rc::driver {
namespace {

using namespace ast;

struct Habit {
  Warning warning;
  std::string_view names;
  std::string_view advice;
};

constexpr Habit habits[] = {
    {Warning::ShKeyword, "else ifnot", "write 'if not'"},
    {Warning::ShKeyword, "elif elseif elsif", "write 'if not if(condition) command'"},
    {Warning::ShKeyword, "then fi endif", "write 'if(condition){ commands }'"},
    {Warning::ShKeyword, "do done", "put the body of a loop in braces"},
    {Warning::ShKeyword, "until", "write 'while(! condition) command'"},
    {Warning::ShKeyword, "esac", "write 'switch(word){ case pattern; commands }'"},
    {Warning::ShKeyword, "default default:", "write 'case *'"},
    {Warning::ShKeyword, "foreach", "write 'for(name in words) command'"},
    {Warning::ShBuiltin, ":", "write '{}' to do nothing, and 'while()' to loop for ever"},
    {Warning::ShBuiltin, "exits", "write 'exit'"},
    {Warning::ShBuiltin, "getopts", "write a loop over '$1' with 'switch' and 'shift'"},
    {Warning::ShBuiltin, "let", "write 'name=`{expr ...}'"},
    {Warning::ShBuiltin, "pushd popd", "write '@{ cd folder && commands }'"},
    {Warning::ShBuiltin, "readonly setenv", "write 'name=value'"},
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

bool endsCase(const Context& context, const Simple& call) {
  const auto* choice = context.nodes().enclosing<Switch>(call);
  return choice && std::ranges::any_of(choice->cases, [&](const Switch::Case& arm) {
           return !arm.body->commands.empty() && arm.body->commands.back() == &call;
         });
}

void checkName(Context& context, const Simple& call, bool followsIf) {
  const Word& first = *call.words.front();
  std::string_view name = bareLiteral(first) ? context.callee(call) : "";
  const Node* parent = name == "case" ? context.nodes().parentOf(call) : nullptr;
  if (const auto* pipeline = parent ? parent->as<Pipeline>() : nullptr)
    context
        .warn(Warning::MatchUsage, pipeline->stages.front().pipe,
              "this '|' starts a pipeline; the patterns of a 'case' are separated by blanks")
        .suggest(" ");
  else if (name == "case")
    context.warn(Warning::ShKeyword, first.range,
                 "'case' is a label only directly inside 'switch(word){ ... }'; here it runs as a "
                 "command");
  for (const Habit& habit : habits) {
    if (!isOneOf(name, habit.names) || context.program().inherits(Space::Function, name))
      continue;
    context.explain(call);
    const bool certain = !context.runsUnseenCode();
    std::string kind = habit.warning == Warning::ShKeyword ? "keyword " : "builtin ";
    const std::string_view advice = name == "break" && endsCase(context, call)
                                        ? "a case ends by itself, and a loop goes on"
                                        : habit.advice;
    Finding& finding = context.warn(habit.warning, first.range,
                                    "rc has no " + kind + quote(name) + "; " + std::string(advice));
    if (name == "else" && followsIf) {
      finding.mend("if not");
    } else if (name == "source") {
      finding.mend(".", certain);
    } else if (exportsOneAssignment(context, call)) {
      finding.range = call.range;
      finding.mend(std::string(context.text({call.words[1]->range.begin, call.range.end})),
                   certain);
    }
  }
}

/// `read line`. The program takes files, and can set no variable.
void checkRead(Context& context, const Simple& call) {
  const std::string_view name = call.words.size() > 1 ? bareText(*call.words.back()) : "";
  const std::vector<Mention>& uses = context.variable(name).uses;
  if (!isIdentifier(name) || isNumber(name) || uses.empty() || context.sets(name))
    return;
  context.explain(*uses.front().node);
  context.warn(Warning::ShBuiltin, call.range,
               "'read' is a program that copies a line from a file; write '" + std::string(name) +
                   "=`{read}'");
}

/// `test` may be Plan 9's where `[` is Unix's, and the two differ on other operators and on a
/// missing operand.
bool isPortableTest(WordSpan words) {
  auto isOneWord = [](const Word* word) {
    const auto* variable = word->as<Variable>();
    return variable ? variable->form != Variable::Form::Value : knownText(*word).has_value();
  };
  return std::all_of(words.begin(), words.end(), isOneWord) &&
         ((words.size() == 2 && isOneOf(bareText(*words[0]), "-d -e -f -n -r -s -w -x -z")) ||
          (words.size() == 3 && isOneOf(constantText(*words[1]).value_or(""), "= !=")));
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
      finding.mend("test" + std::string(inside, 0, inside.find_last_not_of(blanks) + 1),
                   isPortableTest(argumentsOf(call).first(call.words.size() - 2)));
  }
}

/// Whether the number at `index` is an argument that the command has a use for.
bool takesNumber(const Context& context, const Simple& call, std::size_t index) {
  const std::string_view name = context.callee(call);
  const std::string before = constantText(*call.words[index - 1]).value_or("");
  if (isOneOf(name, "echo exit factor primes seq shift sleep") && index == 1)
    return true;
  if (isOneOf(name, "cal echo expr printf seq test") &&
      (isNumber(before) || isOneOf(before, "+ - * / % = != -eq -ne -lt -le -gt -ge")))
    return true;
  return before.size() == 2 && before.starts_with('-') &&
         isOneOf(name, "cut fmt fold head pr read sort split tail xargs");
}

/// `ls file 2>/dev/null` as it stands would only throw away a listing of a file named 2.
bool cannotMeanFile(const Context& context, const Simple& call, const Redirection& redirection) {
  const Word& before = *call.words[call.words.size() - 2];
  const std::string operand = constantText(before).value_or("x");
  return isOneOf(context.callee(call), "cat du file ls stat wc which") && call.words.size() > 2 &&
         call.words.back()->range.end == redirection.range.begin && !operand.starts_with('-') &&
         !isNumber(operand) && isBareWord(*redirection.file, "/dev/null");
}

/// `2>file`
void checkDescriptor(Context& context, const Simple& call, const Redirection& redirection) {
  const std::uint32_t end = redirection.range.begin;
  auto word = std::partition_point(call.words.begin(), call.words.end(),
                                   [&](const Word* each) { return each->range.end < end; });
  if (word == call.words.begin() || word == call.words.end() || (*word)->range.end != end ||
      context.at(end) != '>' || !isOneOf(bareText(**word), "1 2") || !redirection.file)
    return;
  const std::string arrow = context.at(end + 1) == '>' ? ">>" : ">";
  const Range range{(*word)->range.begin, static_cast<std::uint32_t>(end + arrow.size())};
  const bool isMeant = takesNumber(context, call, word - call.words.begin()) ||
                       (isOneOf(context.callee(call), "echo printf seq") &&
                        !isBareWord(*redirection.file, "/dev/null"));
  if (context.at(range.end) == '[' || isMeant)
    return;
  const std::string number(bareText(**word));
  const std::string spelling = arrow + '[' + number + ']';
  context
      .warn(Warning::ShRedirection, range,
            "this " + quote(number) + " is an argument, not a descriptor; rc writes " +
                quote(context.text(range)) + " as " + quote(spelling))
      .mend(spelling, number == "2" && cannotMeanFile(context, call, redirection));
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
  context.each<Redirect>([&](const Redirect& redirect) {
    if (const Simple* call = simpleIn(&redirect))
      for (const Redirection& redirection : redirect.redirections)
        checkDescriptor(context, *call, redirection);
  });
  context.eachCall("read", [&](const Simple& call) { checkRead(context, call); });
  context.each<Background>([&](const Background& job) { checkAmpersand(context, job); });
}

} // namespace rc::driver
