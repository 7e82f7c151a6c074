// `$0` and its fields. It is split only as far as the program looks, and joined only when needed.
#pragma once

#include "runtime/awk/run/separator.h"

namespace rc::awk {

class Record {
public:
  explicit Record(Machine& machine);

  /// These borrow from the record.
  Value whole() {
    if (isStale_)
      join();
    return whole_;
  }
  /// `$0` as a `String` or an `Input`.
  Value wholeText() {
    whole();
    return text_;
  }

  /// Field `index`, from 1: its value if it has been given one, or else `absent` and its `text`.
  Value field(std::size_t index, std::string_view& text) {
    if (index <= values_.size() && values_[index - 1] != absent)
      return values_[index - 1];
    if (index > fields_.count() && !fields_.isComplete())
      split(index);
    const char* bytes = source_.string()->data();
    text = index <= fields_.count() ? fields_.at(index - 1, bytes) : source_.text().substr(0, 0);
    return absent;
  }
  /// Saves making a long field's value again.
  void remember(std::size_t index, Value value);
  std::size_t count();

  /// These take values that are already retained.
  void setWhole(Value value);
  void setField(std::size_t index, Value value);
  void setCount(std::size_t count);
  /// Adds empty fields up to `count`. Unlike an assignment, that leaves `$0` as it is.
  void extend(std::size_t count);

  /// Lets the present FS apply from the next time that splitting starts.
  void noteSeparator();

private:
  void split(std::size_t wanted);
  Value& slot(std::size_t index);
  void change();
  void join();

  Machine& machine_;
  /// All four are retained. The fields were found in `source_`, which is `text_` until a join.
  Value whole_, text_, source_, joiner_;
  Fields fields_;
  /// The fields that have values of their own.
  std::vector<Value> values_;
  /// NF, once fields or NF have been assigned.
  std::optional<std::size_t> count_;
  bool isStale_ = false;

  Separator separator_;
  /// FS and RS when they were last noted, retained.
  Value fieldSeparator_ = absent, recordSeparator_ = absent;
  bool separatorIsStale_ = false;
};

} // namespace rc::awk
