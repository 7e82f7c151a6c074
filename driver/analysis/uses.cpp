#include "driver/analysis/uses.h"

#include "driver/analysis/nodes.h"
#include "runtime/eval/builtins/builtin.h"
#include "runtime/state/search_path.h"
#include "runtime/tools/mode.h"
#include "runtime/tools/supports.h"
#include "runtime/value/clean_name.h"

namespace rc::driver {
namespace {

using Kind = Use::Kind;
using Provider = Use::Provider;

/// Computed arguments get the benefit of the doubt: the form is lacking only if it is so whether
/// they are absent, numbers, sed commands, formats or times.
bool lacksForm(const tools::Tool& tool, tools::Dialect dialect, WordSpan arguments) {
  if (!arguments.empty() && !knownText(*arguments.front()))
    return false;
  return llvm::none_of(std::array{"", "1", "p", "%g", "+%s", "@1"}, [&](std::string_view standIn) {
    std::vector<std::string> texts;
    for (const ast::Word* argument : arguments)
      if (std::optional text = knownText(*argument); text || !standIn.empty())
        texts.push_back(text.value_or(std::string(standIn)));
    return supports(tool, dialect, std::vector<std::string_view>(texts.begin(), texts.end()));
  });
}

Provider providerOfProgram(ToolMode mode, std::string_view name, WordSpan arguments) {
  if (namesBuiltInRc(mode, name) || namesBuiltInNine(mode, name, "9"))
    return Provider::BuiltIn;
  if (const tools::Tool* tool = tools::find(baseName(name)))
    if (std::optional dialect = standaloneDialect(mode, *tool, name))
      return lacksForm(*tool, *dialect, arguments) ? Provider::Fallback : Provider::BuiltIn;
  return Provider::External;
}

} // namespace

void UseFinder::learnFunctions(const Script& script) {
  Nodes(script).each<ast::Function>([&](const ast::Function& function) {
    for (const ast::Word* word : function.names->items)
      if (std::optional name = knownText(*word); name && function.body)
        functions_.insert(*name);
  });
}

Use UseFinder::use(Kind kind, WordSpan words) const {
  const ast::Word* word = words.front();
  std::optional name = knownText(*word);
  if (!name)
    return {kind, Provider::Computed, "", word};
  if (embedded_.contains(cleanName(*name)))
    return {kind, Provider::Embedded, cleanName(*name), word};
  if (kind == Kind::Program)
    return {kind, providerOfProgram(tools_, *name, words.subspan(1)), *name, word};
  const bool builtIn = namesBuiltInNine(tools_, *name, "9.rc");
  return {kind, builtIn ? Provider::BuiltIn : Provider::External, *name, word};
}

void UseFinder::addCall(WordSpan words, std::vector<Use>& uses) const {
  auto name = [&] { return knownText(*words.front()).value_or(""); };
  if (functions_.contains(name()))
    return;
  // What follows `builtin` or `exec` is never a function.
  words = withoutLaunchers(words);
  if (words.size() > 1 && namesBuiltInNine(tools_, name(), "9")) {
    uses.push_back(use(Kind::Program, words));
    words = words.subspan(1);
  }
  if (name() == "eval")
    uses.push_back({Kind::Program, Provider::Computed, "", words.front()});
  else if (!builtins::find(name()))
    uses.push_back(use(Kind::Program, words));
  if (WordSpan operands = scriptOperands(words); !operands.empty())
    uses.push_back(use(Kind::Source, operands));
}

std::vector<Use> UseFinder::uses(const Script& script) const {
  std::vector<Use> uses;
  Nodes(script).each<ast::Simple>([&](const ast::Simple& call) { addCall(call.words, uses); });
  for (Use& use : uses)
    if (use.provider == Provider::Computed)
      use.name = script.source.text(use.word->range);
  llvm::sort(uses,
             [](const Use& a, const Use& b) { return a.word->range.begin < b.word->range.begin; });
  return uses;
}

std::vector<Finding> UseFinder::lackingForms(const Script& script) const {
  std::vector<Finding> findings;
  if (isStandalone(tools_))
    for (const Use& use : uses(script))
      if (use.provider == Provider::Fallback)
        findings.push_back(
            {Warning::ToolForm, use.word->range,
             "the built-in '" + use.name + "' lacks this form, so it needs a real one in $path"});
  return findings;
}

} // namespace rc::driver
