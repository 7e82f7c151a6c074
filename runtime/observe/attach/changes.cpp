#include "runtime/observe/attach/changes.h"

#include "runtime/eval/functions.h"
#include "runtime/process/shell.h"

#include <algorithm>

namespace rc::visit {
namespace {

bool concernsProcess(std::string_view variable) {
  return variable == "status" || variable == "apid" || variable == "PWD";
}

/// It is parsed at its first call, as one from the environment is.
std::shared_ptr<Function> functionFrom(const Change& change, bool strict) {
  if (change.words.empty())
    return nullptr;
  auto function = std::make_shared<Function>();
  function->text = function->printed = change.words.front();
  function->strict = strict;
  return function;
}

} // namespace

Meanings::Meanings(Shell& shell) {
  shell.symbols.forEach([&](Symbol& name) {
    // A name that is emptied must not be swept away before that has been seen.
    name.isPinned = true;
    meanings_[&name] = {name.value, name.function};
  });
}

Changes Meanings::changesIn(Shell& shell) const {
  Changes changes;
  const Meaning none;
  shell.symbols.forEach([&](const Symbol& name) {
    const auto known = meanings_.find(&name);
    const Meaning& old = known != meanings_.end() ? known->second : none;
    if (!concernsProcess(name.name) && !isSameList(name.value, old.value) &&
        !std::equal(name.value.begin(), name.value.end(), old.value.begin(), old.value.end())) {
      changes.push_back({Change::Kind::Variable, name.name});
      for (const Word& word : name.value)
        changes.back().words.emplace_back(textOf(word));
    }
    if (name.function != old.function) {
      changes.push_back({Change::Kind::Function, name.name});
      if (name.function)
        changes.back().words.emplace_back(name.function->printedText(shell.stack));
    }
  });
  return changes;
}

void takeIn(Shell& shell, const Changes& changes) {
  const OwnProcess process = needProcess(shell);
  for (const Change& change : changes) {
    Symbol& name = shell.symbols[change.name];
    if (change.kind == Change::Kind::Function) {
      define(shell, name, functionFrom(change, shell.flag('e')), process);
      continue;
    }
    ListBuilder words;
    for (const std::string& word : change.words)
      words.add(word);
    shell.variables.assign(name, words.finish());
  }
}

} // namespace rc::visit
