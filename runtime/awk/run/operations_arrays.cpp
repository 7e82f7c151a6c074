// The operations on arrays.
#include "runtime/awk/run/machine.h"
#include "runtime/awk/run/operations.h"

#include <algorithm>

namespace rc::awk {
namespace {

/// Calls `use` with the key for a subscript.
template <class Use> decltype(auto) withKey(Machine& machine, Value subscript, Use use) {
  if (Array::isIndex(subscript))
    return use(subscript);
  const Held text(machine.textOf(subscript));
  return use(Array::keyOf(*text));
}

[[gnu::always_inline]] inline Value& elementOf(Machine& machine, Value array, Value subscript) {
  return withKey(machine, subscript, [&](Value key) -> Value& { return array.array()[key]; });
}

double numberIn(Machine& machine, Value& element) {
  return element.isNumber() ? element.number() : rc_awk_number(machine, element);
}

} // namespace

Value rc_awk_element(Machine& machine, Value array, Value subscript) {
  return retain(elementOf(machine, array, subscript));
}

double rc_awk_elementNumber(Machine& machine, Value array, Value subscript) {
  return numberIn(machine, elementOf(machine, array, subscript));
}

void rc_awk_setElement(Machine& machine, Value array, Value subscript, Value value) {
  store(elementOf(machine, array, subscript), retain(value));
}

double rc_awk_addToElement(Machine& machine, Value array, Value subscript, double amount) {
  Value& element = elementOf(machine, array, subscript);
  const double old = numberIn(machine, element);
  store(element, Value(old + amount));
  return old;
}

void rc_awk_appendToElement(Machine& machine, Value array, Value subscript, Values pieces) {
  rc_awk_append(machine, elementOf(machine, array, subscript), pieces);
}

bool rc_awk_contains(Machine& machine, Value array, Value subscript) {
  return withKey(machine, subscript, [&](Value key) { return array.array().find(key) != nullptr; });
}

void rc_awk_erase(Machine& machine, Value array, Value subscript) {
  withKey(machine, subscript, [&](Value key) { array.array().erase(key); });
}

void rc_awk_clear(Machine&, Value array) { array.array().clear(); }

Value rc_awk_newArray(Machine& machine) {
  if (machine.arraysInUse == machine.arrays.size())
    machine.arrays.push_back(std::make_unique<Array>(machine.dialect.isPlan9()));
  return {Value::Tag::Array, machine.arrays[machine.arraysInUse++].get()};
}

void rc_awk_dropArrays(Machine& machine, int count) {
  while (count-- > 0)
    machine.arrays[--machine.arraysInUse]->clear();
}

void rc_awk_beginWalk(Machine& machine, Value value) {
  Array& array = value.array();
  std::vector<Value> keys = array.keys();
  // gawk gives the keys as numbers if all of them are.
  const bool givesNumbers = machine.dialect.isGawk() && std::ranges::all_of(keys, &Value::isNumber);
  machine.walks.push_back({&array, std::move(keys), 0, array.version(), givesNumbers});
}

bool rc_awk_nextKey(Machine& machine, Value& variable) {
  Machine::Walk& walk = machine.walks.back();
  // Plan 9 walks the table itself, so it misses what is erased, and may meet what is added.
  const bool isLive = machine.dialect.isPlan9();
  machine.doubtIf(isLive && walk.version != walk.array->version());
  while (walk.next < walk.keys.size()) {
    const Value key = walk.keys[walk.next++];
    if (isLive && !walk.array->find(key))
      continue;
    store(variable, walk.givesNumbers ? key : machine.textOf(key));
    return true;
  }
  return false;
}

void rc_awk_endWalk(Machine& machine) {
  for (const Value key : machine.walks.back().keys)
    release(key);
  machine.walks.pop_back();
}

} // namespace rc::awk
