// Variables that are not the ones that the author meant.
#include "driver/check/checks.h"

#include <algorithm>

namespace rc::driver {
namespace {

using namespace ast;

/// `$x*`
void checkStar(Context& context, const Variable& variable, const Literal& name) {
  bool wasQuoted = name.quoted && variable.form != Variable::Form::Interpolated;
  std::size_t star = name.text.find('*');
  if (wasQuoted || star == name.text.npos || name.text == "*" || context.sets(name.text))
    return;
  std::string spelling(context.text({variable.range.begin, name.range.end}));
  spelling.insert(name.range.begin - variable.range.begin + std::max<std::size_t>(star, 1), "^");
  Finding& finding = context.warn(Warning::StarInName, {variable.range.begin, name.range.end},
                                  "'*' is part of the name, so this reads the variable " +
                                      quote(name.text) + "; write " + quote(spelling));
  if (!variable.subscripts)
    finding.suggest(spelling);
}

/// `echo = x` and `echo ==== title`
void checkAssignment(Context& context, const Assign& assign) {
  const Binding& binding = assign.bindings.front();
  const Literal* name = bareLiteral(*binding.name);
  if (!name || !isBlank(context.at(name->range.end)) || context.reads(name->text) ||
      !(isCommonCommand(name->text) || context.defines(name->text)))
    return;
  std::uint32_t begin = context.text().find('=', name->range.end);
  std::uint32_t end = begin;
  while (context.at(end) == '=')
    ++end;
  context.explain(assign);
  Finding& finding = context.warn(Warning::AccidentalAssignment, {begin, end},
                                  "this sets the variable " + quote(name->text) +
                                      " and does not run the command; quote the '='");
  // `date = (...)` may well be meant for a child, but nobody keeps a variable named echo for one.
  if ((name->text == "echo" || end > begin + 1) && context.at(end) != '\'' &&
      context.at(end) != '(')
    finding.suggest("'" + std::string(end - begin, '=') + "'");
}

} // namespace

void checkNames(Context& context) {
  context.each<Variable>([&](const Variable& variable) {
    if (const auto* name = variable.name->as<Literal>())
      checkStar(context, variable, *name);
  });
  context.each<Assign>([&](const Assign& assign) { checkAssignment(context, assign); });
}

} // namespace rc::driver
