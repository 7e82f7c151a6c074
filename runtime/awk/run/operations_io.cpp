// The operations on fields, input and output.
#include "runtime/awk/run/format.h"
#include "runtime/awk/run/machine.h"
#include "runtime/awk/run/operations.h"

#include <cmath>
#include <utility>

namespace rc::awk {
namespace {

using Tag = Value::Tag;

std::size_t oddFieldIndex(Machine& machine, double index) {
  if (!(index > 0))
    machine.fail("the number of a field is negative");
  machine.world.doubt();
  return INT32_MAX;
}

std::size_t fieldIndex(Machine& machine, double index) {
  return index > -1 && index < 0x1p31 ? static_cast<std::int32_t>(index)
                                      : oddFieldIndex(machine, index);
}

/// Borrows a field as `Record::field` does, but `$0` too.
[[gnu::always_inline]] inline Value borrowField(Machine& machine, double number,
                                                std::string_view& text) {
  const std::size_t index = fieldIndex(machine, number);
  return index == 0 ? machine.record.whole() : machine.record.field(index, text);
}

void deliver(Machine& machine, std::string_view text, Value& variable) {
  if (variable == absent)
    return machine.record.setWhole(machine.heap.slice(text, Tag::Input));
  // Plan 9 does not look for a number in a line that is read into a variable.
  store(variable, machine.heap.slice(text, machine.dialect.isPlan9() ? Tag::String : Tag::Input));
}

Sink& takeDestination(Machine& machine) {
  return *std::exchange(machine.destination, &machine.files.output());
}

} // namespace

Value rc_awk_field(Machine& machine, double index) {
  std::string_view text;
  if (const Value value = borrowField(machine, index, text); value != absent)
    return retain(value);
  const Value value = machine.heap.slice(text, Tag::Input);
  if (constexpr std::size_t costly = 256; text.size() > costly)
    machine.record.remember(static_cast<std::size_t>(index), value);
  return value;
}

double rc_awk_fieldNumber(Machine& machine, double index) {
  std::string_view text;
  const Value value = borrowField(machine, index, text);
  return value == absent ? readNumber(text, machine.dialect).value : machine.numberOf(value);
}

Value rc_awk_fieldOrNumber(Machine& machine, double index) {
  std::string_view text;
  if (const Value value = borrowField(machine, index, text); value != absent)
    return retain(value);
  const Reading reading = readNumber(text, machine.dialect);
  return reading.isWhole ? Value(reading.value) : machine.heap.slice(text);
}

void rc_awk_setField(Machine& machine, double number, Value value) {
  if (const std::size_t index = fieldIndex(machine, number))
    machine.record.setField(index, retain(value));
  else
    machine.record.setWhole(retain(value));
}

double rc_awk_fieldCount(Machine& machine) { return static_cast<double>(machine.record.count()); }

void rc_awk_setFieldCount(Machine& machine, double count) {
  machine.record.setCount(fieldIndex(machine, count));
}

void rc_awk_extendFields(Machine& machine, double number) {
  machine.record.extend(fieldIndex(machine, number));
}

/// In Plan 9, `$0 = $2` has the text of the old `$2`, but if that was a number, that of the new.
Value rc_awk_rereadField(Machine& machine, Value old, double index) {
  const bool wasNumber = old.is(Tag::Input) && readNumber(old.text(), machine.dialect).isWhole;
  return wasNumber ? Value(rc_awk_fieldNumber(machine, index)) : retain(old);
}

bool rc_awk_nextRecord(Machine& machine) {
  const auto text = machine.operands.next();
  if (text)
    machine.record.setWhole(machine.heap.slice(*text, Tag::Input));
  else if (machine.dialect.endEmptiesRecord && !machine.record.whole().isNumber())
    machine.record.setWhole(machine.heap.make(""));
  return text.has_value();
}

void rc_awk_skipFile(Machine& machine) { machine.operands.skipFile(); }

double rc_awk_getline(Machine& machine, Value& variable) {
  if (variable == absent)
    return rc_awk_nextRecord(machine);
  const auto text = machine.operands.next();
  if (text)
    deliver(machine, *text, variable);
  else if (machine.dialect.endEmptiesRecord)
    store(variable, machine.heap.make(""));
  return text.has_value();
}

double rc_awk_getlineFrom(Machine& machine, Value& variable, Value name, int access) {
  Reader* reader = machine.files.reader(*Text(machine, name), static_cast<World::Access>(access));
  if (!reader)
    return -1;
  if (machine.dialect.separatorFollowsReading)
    machine.record.noteSeparator();
  if (const auto text = reader->next()) {
    deliver(machine, *text, variable);
    return 1;
  }
  machine.doubtIf(reader->error() != 0);
  return reader->error() != 0 && !machine.dialect.isPlan9() ? -1 : 0;
}

void rc_awk_redirect(Machine& machine, Value name, int access) {
  machine.destination =
      &machine.files.sink(*Text(machine, name), static_cast<World::Access>(access));
}

void rc_awk_print(Machine& machine, Values values, int ending) {
  Sink& sink = takeDestination(machine);
  for (const Value& value : values) {
    machine.write(sink.pending, value, OFMT);
    machine.write(sink.pending, machine.registers[&value == &values.back() ? ending : int{OFS}],
                  CONVFMT);
  }
  machine.files.written(sink);
}

void rc_awk_printFormatted(Machine& machine, Values values) {
  Sink& sink = takeDestination(machine);
  machine.scratch.clear();
  // Only mawk has written anything by the time that it finds a mistake.
  format(machine, machine.dialect.isMawk() ? sink.pending : machine.scratch, values);
  sink.pending.addPadded(machine.scratch.text());
  machine.files.written(sink);
}

double rc_awk_close(Machine& machine, Value name) {
  return machine.files.close(*Text(machine, name));
}

double rc_awk_flush(Machine& machine, Value name) {
  return machine.files.flush(*Text(machine, name));
}

double rc_awk_system(Machine& machine, Value command) {
  return machine.files.system(Text(machine, command).bytes());
}

void rc_awk_exit(Machine& machine, Value code) {
  machine.isExiting = true;
  if (code == absent)
    return;
  const double number = machine.numberOf(code);
  const bool isInRange = std::fabs(number) < 0x1p31;
  machine.doubtIf(!isInRange);
  machine.exitCode = isInRange ? static_cast<int>(number) & 0xFF : 0;
}

void rc_awk_abandon(Machine&) { throw Abandoned(); }

} // namespace rc::awk
