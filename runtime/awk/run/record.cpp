#include "runtime/awk/run/record.h"

#include "runtime/awk/run/machine.h"

namespace rc::awk {
namespace {

constexpr std::size_t mostFields = 100'000'000;

} // namespace

Record::Record(Machine& machine)
    : machine_(machine), whole_(machine.heap.make("")), text_(retain(whole_)),
      source_(retain(whole_)), isStale_(machine.dialect.joinsLate) {}

void Record::noteSeparator() {
  if (machine_[FS] == fieldSeparator_ && machine_[RS] == recordSeparator_)
    return;
  store(fieldSeparator_, retain(machine_[FS]));
  store(recordSeparator_, retain(machine_[RS]));
  separatorIsStale_ = true;
}

void Record::split(std::size_t wanted) {
  if (separatorIsStale_ && fields_.count() == 0) {
    separator_.set(machine_, fieldSeparator_, true);
    separatorIsStale_ = false;
  }
  separator_.split(machine_, source_.text(), fields_, wanted);
}

std::size_t Record::count() {
  if (!fields_.isComplete())
    split(SIZE_MAX);
  return count_.value_or(fields_.count());
}

void Record::setWhole(Value value) {
  if (!machine_.dialect.separatorFollowsReading)
    noteSeparator();
  store(whole_, value);
  store(text_, machine_.textOf(value));
  store(source_, retain(text_));
  for (const Value field : values_)
    release(field);
  values_.clear();
  fields_.restart();
  count_.reset();
  isStale_ = false;
}

Value& Record::slot(std::size_t index) {
  if (index > mostFields)
    throw Error{Error::Kind::Exhaustion, 0, "too many fields"};
  while (values_.size() < index)
    values_.push_back(absent);
  return values_[index - 1];
}

void Record::remember(std::size_t index, Value value) { slot(index) = retain(value); }

void Record::change() {
  isStale_ = true;
  store(joiner_, retain(machine_[OFS]));
}

void Record::setField(std::size_t index, Value value) {
  count_ = std::max(count(), index);
  store(slot(index), value);
  change();
}

void Record::setCount(std::size_t wanted) {
  const std::size_t present = count();
  if (wanted > 0)
    slot(wanted);
  count_ = wanted;
  if (machine_.dialect.fieldCountIsInert)
    return;
  for (std::size_t index = wanted + 1; index <= present; ++index)
    store(slot(index), machine_.heap.make(""));
  change();
}

void Record::extend(std::size_t wanted) {
  if (wanted <= count())
    return;
  slot(wanted);
  count_ = wanted;
}

void Record::join() {
  const Text joiner(machine_, machine_.dialect.joinsLate ? machine_[OFS] : joiner_);
  Buffer& joined = machine_.scratch;
  joined.clear();
  joined.room(0);
  for (std::size_t index = 1, last = count(); index <= last; ++index) {
    if (index > 1)
      joined.addPadded(*joiner);
    std::string_view text;
    if (const Value value = field(index, text); value == absent)
      joined.addPadded(text);
    else
      machine_.write(joined, value, CONVFMT);
  }
  // mawk makes a record of one field a copy of that field, whatever it is.
  if (std::string_view text;
      machine_.dialect.isMawk() && count() == 1 && field(1, text) != absent) {
    store(whole_, retain(values_[0]));
    store(text_, machine_.textOf(whole_));
  } else {
    store(whole_, machine_.heap.slice(joined.text()));
    store(text_, retain(whole_));
  }
  isStale_ = false;
}

} // namespace rc::awk
