#include "runtime/state/variables.h"

#include "frontend/here_text.h"
#include "runtime/process/shell.h"
#include "runtime/value/words.h"

namespace rc {

void Variables::noteWrite(Symbol& variable) {
  if (shell_.subshell && variable.savedIn != shell_.subshell->serial) {
    changes_.push_back({&variable, variable.value, variable.savedIn});
    variable.savedIn = shell_.subshell->serial;
  }
  shell_.environment.valueChanged(variable);
  if (variable.mirrored)
    shell_.searchPath.forget();
  else
    variable.stamp = shell_.stamp;
}

void Variables::watchWrites() { ++shell_.stamp; }

/// `$path` is always read back from `$PATH`, so a colon splits an entry.
void Variables::mirrorPath(Symbol& written) {
  Symbol& path = shell_.path;
  Symbol& upper = shell_.symbols["PATH"];
  if (&written == &path)
    store(writable(upper), List(joinText(path.value, ':')));
  ListBuilder directories;
  if (std::string_view text = firstOf(upper.value); !text.empty())
    for (const Word& directory : splitFields(text, ':'))
      directories.add(directory.size() > 0 ? directory : word("."));
  store(writable(path), directories.finish());
}

void Variables::append(Symbol& variable, const Value& more) {
  if (more.count == 1 && !variable.mirrored && tryAppend(writable(variable), more.word))
    return;
  const Value* parts[] = {&variable.value, &more};
  assign(variable, rc::flatten(parts));
}

void Variables::prepend(Symbol& variable, const Value& more) {
  if (more.count == 1 && !variable.mirrored && tryPrepend(writable(variable), more.word))
    return;
  const Value* parts[] = {&more, &variable.value};
  assign(variable, rc::flatten(parts));
}

void Variables::unbindTo(Mark mark) {
  while (bindings_.size() > mark.bindings)
    unbind();
}

void Variables::rollBack(Mark mark) {
  for (; changes_.size() > mark.changes; changes_.pop_back()) {
    auto& [variable, old, savedIn] = changes_.back();
    swapValues(variable->value, old);
    variable->savedIn = savedIn;
    shell_.environment.valueChanged(*variable);
    if (variable->mirrored)
      shell_.searchPath.forget();
  }
  watchWrites();
}

void Variables::flatten() {
  for (Binding& binding : bindings_)
    binding.variable->bindings = 0;
  bindings_.clear();
  changes_.clear();
  floor_ = 0;
}

void Variables::replaceEverywhere(Symbol& variable, const List& value) {
  if (variable.value.count > 0)
    store(writable(variable), value);
  // Most variables have no temporaries, and the stack of them may be deep.
  if (variable.bindings == 0 && floor_ == 0)
    return;
  for (Binding& binding : bindings_)
    if (binding.variable == &variable && binding.covered.count > 0)
      binding.covered = value;
}

Variables::GlobalScope::GlobalScope(Variables& variables)
    : variables_(variables), floor_(std::exchange(variables.floor_, variables.bindings_.size())) {
  for (Size i = variables.floor_; i > floor_; --i) {
    auto& [variable, covered] = variables.bindings_[i - 1];
    swapValues(variables.writable(*variable), covered);
    --variable->bindings;
  }
}

Variables::GlobalScope::~GlobalScope() {
  Size top = std::exchange(variables_.floor_, floor_);
  variables_.unbindTo({top, 0});
  for (Size i = floor_; i < top; ++i) {
    auto& [variable, covered] = variables_.bindings_[i];
    swapValues(variables_.writable(*variable), covered);
    ++variable->bindings;
  }
}

std::string_view singleName(Shell& shell, const Value& name, NameUse use) {
  if (name.count != 1)
    fail(shell, use == NameUse::Bind ? "variable name must be singleton\n" //
                                     : "variable name not singleton!");
  return textOf(name.word);
}

List lookUp(Shell& shell, const Value& name, NameUse use) {
  std::string_view text = singleName(shell, name, use);
  List value;
  if (std::optional index = argumentIndex(text); index && use == NameUse::ReadArgument)
    abi::rc_element(&value, &shell.star.value, static_cast<long>(*index));
  else if (const Symbol* variable = shell.symbols.find(text))
    value = variable->value;
  return value;
}

List interpolate(Shell& shell, std::string_view text) {
  std::string result;
  splitHereText(
      text, [&](std::string_view piece) { result += piece; },
      [&](std::string_view name) {
        result += joinText(lookUp(shell, List(name), NameUse::ReadArgument));
      });
  return List(result);
}

List concatOrFail(Shell& shell, Parts parts) {
  List result;
  if (ConcatError error = concatenate(parts, result); error != ConcatError::None)
    fail(shell, error == ConcatError::EmptyList ? "null list in concatenation"
                                                : "mismatched list lengths in concatenation");
  return result;
}

} // namespace rc
