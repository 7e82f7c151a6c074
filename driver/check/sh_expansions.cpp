// What follows a dollar in sh, and means a variable that nobody sets in rc.
#include "driver/check/checks.h"

#include "frontend/characters.h"

#include <algorithm>

namespace rc::driver {
namespace {

using namespace ast;

/// `$(command)` and `$((sum))`
void checkSubstitution(Context& context, const Variable& variable, const List& list) {
  if (variable.form != Variable::Form::Value || list.items.empty())
    return;
  if (context.text(variable.range).starts_with("$((") && list.items.size() == 1) {
    context.warn(Warning::ShSubstitution, variable.range,
                 "rc has no arithmetic; write `{expr ...} or `{echo ... | bc}");
    return;
  }
  // `$(name)` and `$(prefix^$key)` are good rc.
  const Literal* first = bareLiteral(*list.items.front());
  bool oneWord = list.items.size() == 1;
  if (!first || (oneWord && (context.sets(first->text) ||
                             !(isCommonCommand(first->text) || context.defines(first->text)))))
    return;
  Finding& finding = context.warn(Warning::ShSubstitution, variable.range,
                                  "'$(...)' names a variable and runs nothing; rc writes `{...}");
  // Two words can name no variable, and one might name a variable that is set out of sight.
  auto isConstant = [](const Word* word) { return constantText(*word).has_value(); };
  bool certain = oneWord ? !context.runsUnseenCode() &&
                               !context.program().inherits(Space::Variable, first->text)
                         : std::count_if(list.items.begin(), list.items.end(), isConstant) > 1 ||
                               !context.sets(first->text);
  if (!variable.subscripts)
    finding.mend("`{" + std::string(context.text({list.range.begin + 1, list.range.end - 1})) + "}",
                 certain);
}

/// `` $#`{ls} ``. With echo, the output may well be a name.
void checkOutputAsName(Context& context, const Variable& variable, const Capture& capture) {
  const auto& commands = capture.body->commands;
  if (variable.form != Variable::Form::Value && commands.size() == 1 &&
      isCommonCommand(context.callee(*commands[0])) && context.callee(*commands[0]) != "echo")
    context.warn(Warning::VariableName, variable.range,
                 "this takes the output for the name of a variable; assign it to one first");
}

void reportSpecial(Context& context, Range range, const std::string& spelling, bool certain) {
  Finding& finding =
      context.warn(Warning::ShVariable, range,
                   "rc writes sh's " + quote(context.text(range)) + " as " + quote(spelling));
  finding.mend(spelling + (isNameByte(context.at(range.end)) ? "^" : ""), certain);
}

/// `$?`, `$@` and `$!`; also `$#` and `$$`, which take whatever comes next for a name.
void checkSpecial(Context& context, const Variable& variable) {
  Range start{variable.range.begin, variable.range.begin + 2};
  std::string_view text = context.text(start);
  const Literal* name = bareLiteral(*variable.name);
  if (name && context.sets(name->text))
    return;
  if (name &&
      isOneOf(name->text,
              "BASH_SOURCE EUID FUNCNAME LINENO OPTARG OPTIND PIPESTATUS PPID RANDOM SECONDS") &&
      !context.tests(name->text))
    context.warn(Warning::ShVariable, variable.range,
                 "only sh and its family set " + quote(name->text));
  if (name && name->text == "bqstatus")
    context.warn(Warning::ShVariable, variable.range,
                 "only Byron Rakitzis' rc sets 'bqstatus'; a backquote sets '$status'");
  char next = context.at(start.end);
  bool nameless = isBlank(next) || (isWordByte(next) && !isNameByte(next));
  // `$# name` and `$$ name` are good rc, if odd.
  bool certain = !isBlank(next) ||
                 !isNameByte(context.at(context.text().find_first_not_of(" \t$#", start.end)));
  if (text == "$?")
    reportSpecial(context, start, "$status", true);
  else if (text == "$@")
    reportSpecial(context, start, "$*", true);
  else if (text == "$!")
    reportSpecial(context, start, "$apid", true);
  else if (text == "$$" && nameless)
    reportSpecial(context, start, "$pid", certain);
  else if (text == "$#" && nameless)
    reportSpecial(context, start, "$#*", certain);
}

} // namespace

void checkShExpansions(Context& context) {
  context.each<Variable>([&](const Variable& variable) {
    if (const auto* list = variable.name->as<List>())
      checkSubstitution(context, variable, *list);
    else if (const auto* capture = variable.name->as<Capture>();
             capture && !isBlank(context.at(variable.range.begin + 2)))
      checkOutputAsName(context, variable, *capture);
    else if (variable.form != Variable::Form::Interpolated)
      checkSpecial(context, variable);
  });
  context.each<Redirect>([&](const Redirect& redirect) {
    for (const Redirection& redirection : redirect.redirections) {
      const auto* list = redirection.file ? redirection.file->as<List>() : nullptr;
      if (list && list->items.size() > 1 && list->range.begin == redirection.range.begin + 1 &&
          isCommonCommand(context.text(list->items.front()->range)))
        context.warn(Warning::ShSubstitution, redirection.range,
                     "this redirects to a list and runs nothing; rc writes <{...} and >{...}");
    }
  });
}

} // namespace rc::driver
