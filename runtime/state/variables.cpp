#include "runtime/state/variables.h"

#include "runtime/value/words.h"

#include <algorithm>

namespace rc {

Variables::Variables(Core& core, Symbols& symbols, Environment& environment)
    : core_(core), environment_(environment), path_(symbols["path"]), upperPath_(symbols["PATH"]) {
  path_.watch = upperPath_.watch = Symbol::Watch::EveryWrite;
}

Variables::~Variables() {
  for (Binding& binding : bindings())
    abi::rc_drop(&binding.covered);
}

void Variables::growBindings() {
  const Size count = depth();
  const Size capacity = std::max<Size>(2 * count, 32);
  auto grown = std::make_unique_for_overwrite<Binding[]>(capacity);
  std::copy_n(bindings_.get(), count, grown.get());
  bindings_ = std::move(grown);
  core_.nextBinding = bindings_.get() + count;
  core_.endOfBindings = bindings_.get() + capacity;
}

void Variables::noteWrite(Symbol& variable) {
  if (loggingFor_ != 0 && variable.savedIn != loggingFor_ &&
      variable.watch != Symbol::Watch::Register) {
    changes_.push_back({&variable, variable.value, variable.savedIn});
    variable.savedIn = loggingFor_;
  }
  environment_.valueChanged(variable);
  if (!variable.isMirrored())
    variable.stamp = core_.stamp;
}

/// `$path` is always read back from `$PATH`, so a colon splits an entry.
void Variables::mirrorPath(Symbol& written) {
  if (&written == &path_)
    store(writable(upperPath_), List(joinText(path_.value, ':')));
  ListBuilder directories;
  if (std::string_view text = firstOf(upperPath_.value); !text.empty())
    for (const Word& directory : splitFields(text, ':'))
      directories.add(directory.size() > 0 ? directory : word("."));
  assignPathAlone(directories.finish());
}

void Variables::append(Symbol& variable, const Value& more) {
  if (more.count == 1 && !variable.isMirrored() && tryAppend(writable(variable), more.word))
    return;
  const Value* parts[] = {&variable.value, &more};
  assign(variable, rc::flatten(parts));
}

void Variables::prepend(Symbol& variable, const Value& more) {
  if (more.count == 1 && !variable.isMirrored() && tryPrepend(writable(variable), more.word))
    return;
  const Value* parts[] = {&more, &variable.value};
  assign(variable, rc::flatten(parts));
}

void Variables::unbindTo(Size depth) {
  while (this->depth() > depth)
    unbind();
}

void Variables::unwindTo(const Snapshot& snapshot) {
  unbindTo(snapshot.depth);
  store(core_.arguments->value, snapshot.arguments);
}

void Variables::rollBack(const Snapshot& snapshot) {
  unwindTo(snapshot);
  store(core_.status->value, snapshot.status);
  for (; changes_.size() > snapshot.changes; changes_.pop_back()) {
    auto& [variable, old, savedIn] = changes_.back();
    swapValues(variable->value, old);
    variable->savedIn = savedIn;
    environment_.valueChanged(*variable);
  }
  ++core_.stamp;
}

void Variables::flatten(OwnProcess) {
  for (Binding& binding : bindings()) {
    binding.variable->bindings = 0;
    abi::rc_drop(&binding.covered);
  }
  core_.nextBinding = bindings_.get();
  changes_.clear();
  floor_ = 0;
}

void Variables::replaceEverywhere(Symbol& variable, const List& value, OwnProcess) {
  if (variable.value.count > 0)
    store(writable(variable), value);
  // Most variables have no temporaries, and the stack of them may be deep.
  if (variable.bindings == 0 && floor_ == 0)
    return;
  for (Binding& binding : bindings())
    if (binding.variable == &variable && binding.covered.count > 0)
      store(binding.covered, value);
}

void Variables::substitute(Symbol& variable, const Value& old, const List& value) {
  const auto replace = [&](Value& held) {
    if (isSameList(held, old))
      store(held, value);
  };
  replace(variable.value);
  environment_.valueChanged(variable);
  for (Binding& binding : bindings())
    replace(binding.covered);
  for (Change& change : changes_)
    replace(change.old);
}

Variables::Floor::Floor(Variables& variables)
    : variables_(variables), below_(std::exchange(variables.floor_, variables.depth())) {
  for (const Binding& binding : hidden()) {
    --binding.variable->bindings;
    ++symbolOf(binding.variable).holders;
  }
}

Variables::Floor::~Floor() {
  for (const Binding& binding : hidden()) {
    ++binding.variable->bindings;
    --symbolOf(binding.variable).holders;
  }
  variables_.floor_ = below_;
}

std::span<Binding> Variables::Floor::hidden() {
  variables_.unbindTo(variables_.floor_);
  return variables_.bindings().subspan(below_);
}

Variables::GlobalScope::GlobalScope(Variables& variables, OwnProcess) : Floor(variables) {
  for (std::span left = hidden(); !left.empty(); left = left.first(left.size() - 1))
    swapValues(variables.writable(symbolOf(left.back().variable)), left.back().covered);
}

Variables::GlobalScope::~GlobalScope() {
  for (auto& [variable, covered] : hidden())
    swapValues(variables_.writable(symbolOf(variable)), covered);
}

} // namespace rc
