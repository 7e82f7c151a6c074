// Variables that are not the ones that the author meant.
#include "driver/check/checks.h"

#include "frontend/characters.h"

#include <algorithm>
#include <unordered_map>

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
void checkAssignment(Context& context, const Binding& binding) {
  const Literal* name = bareLiteral(*binding.name);
  if (!name || !isBlank(context.at(name->range.end)) || context.reads(name->text) ||
      !(isCommonCommand(name->text) || context.defines(name->text)))
    return;
  std::uint32_t begin = context.text().find('=', name->range.end);
  std::uint32_t end = begin;
  while (context.at(end) == '=')
    ++end;
  Finding& finding = context.warn(Warning::AccidentalAssignment, {begin, end},
                                  "this sets the variable " + quote(name->text) +
                                      " and does not run the command; quote the '='");
  // `date = (...)` may well be meant for a child, but nobody keeps a variable named echo for one.
  if ((name->text == "echo" || end > begin + 1) && context.at(end) != '\'' &&
      context.at(end) != '(')
    finding.suggest("'" + std::string(end - begin, '=') + "'");
}

/// Finds a name that is one letter away from another in time that does not grow with their number.
class Dictionary {
public:
  /// Shorter names are all close to one another, and nobody types longer ones.
  static bool suits(std::string_view name) { return name.size() >= 4 && name.size() <= 64; }

  void add(const Literal& name) {
    if (!suits(name.text) || !entries_.emplace(name.text, &name).second)
      return;
    for (std::size_t i = 0; i < name.text.size(); ++i)
      if (!isDigit(name.text[i]))
        entries_.emplace(spliced(name.text, i, 1, gap), &name);
  }

  /// A digit is no slip: `tmp1` and `tmp2` are two variables.
  const Literal* findNear(std::string_view name) const {
    for (std::size_t i = 0; i <= name.size(); ++i) {
      if (const Literal* longer = find(spliced(name, i, 0, gap)))
        return longer;
      if (i == name.size() || isDigit(name[i]))
        continue;
      std::string swapped(name);
      std::swap(swapped[i], swapped[std::min(i + 1, name.size() - 1)]);
      for (const std::string& key : {spliced(name, i, 1, gap), spliced(name, i, 1, ""), swapped})
        if (const Literal* near = find(key))
          return near;
    }
    return nullptr;
  }

private:
  /// Stands for any one letter.
  static constexpr std::string_view gap{"\0", 1};

  static std::string spliced(std::string_view name, std::size_t at, std::size_t count,
                             std::string_view text) {
    return std::string(name).replace(at, count, text);
  }
  const Literal* find(const std::string& key) const {
    auto entry = entries_.find(key);
    return entry == entries_.end() ? nullptr : entry->second;
  }

  std::unordered_map<std::string, const Literal*> entries_;
};

void checkSpelling(Context& context) {
  // Asking for `$#name` shows that the author expects it to be unset at times.
  std::unordered_set<std::string_view> optional;
  std::vector<const Variable*> unset;
  context.each<Variable>([&](const Variable& variable) {
    const auto* name = variable.name->as<Literal>();
    if (!name || !Dictionary::suits(name->text) || !isIdentifier(name->text) ||
        context.sets(name->text) || isInherited(name->text))
      return;
    unset.push_back(&variable);
    if (variable.form == Variable::Form::Count)
      optional.insert(name->text);
  });
  if (unset.empty())
    return;

  Dictionary dictionary;
  auto add = [&](const Word& word) {
    if (const auto* name = word.as<Literal>())
      dictionary.add(*name);
  };
  context.each<Assign>([&](const Assign& assign) {
    for (const Binding& binding : assign.bindings)
      add(*binding.name);
  });
  context.each<For>([&](const For& loop) { add(*loop.name); });

  std::unordered_set<std::string_view> seen;
  for (const Variable* variable : unset) {
    std::string_view name = variable->name->as<Literal>()->text;
    const Literal* near = seen.insert(name).second ? dictionary.findNear(name) : nullptr;
    bool maySetElsewhere = context.runsUnseenCode() || optional.contains(name);
    if (near && !(maySetElsewhere && context.reads(near->text)) &&
        !context.program().inherits(Space::Variable, name))
      context
          .warn(Warning::MisspelledVariable, variable->name->range,
                quote(name) + " is never set; did you mean " + quote(near->text) + "?")
          .note = Note{near->range, quote(near->text) + " is set here"};
  }
}

} // namespace

void checkNames(Context& context) {
  context.each<Variable>([&](const Variable& variable) {
    if (const auto* name = variable.name->as<Literal>())
      checkStar(context, variable, *name);
  });
  context.each<Assign>(
      [&](const Assign& assign) { checkAssignment(context, assign.bindings.front()); });
  checkSpelling(context);
}

} // namespace rc::driver
