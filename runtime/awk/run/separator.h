// Dividing text into fields, as far as is wanted.
#pragma once

#include "runtime/awk/run/pattern.h"
#include "runtime/awk/run/value.h"

#include <vector>

namespace rc::awk {

struct Machine;

/// Where the fields of a text are, so far as they have been looked for.
class Fields {
public:
  struct Span {
    std::uint32_t start;
    std::uint32_t size;
  };

  void restart() { count_ = resume_ = 0; }
  std::size_t count() const { return count_; }
  bool isComplete() const { return resume_ == finished; }
  /// The first is number 0.
  std::string_view at(std::size_t index, const char* text) const {
    return {text + spans_[index].start, spans_[index].size};
  }

private:
  friend class Separator;
  static constexpr std::size_t finished = SIZE_MAX;

  void add(std::size_t start, std::size_t end) {
    if (count_ == spans_.size())
      spans_.resize(count_ * 2 + 16);
    spans_[count_++] = {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start)};
  }

  std::vector<Span> spans_;
  std::size_t count_ = 0;
  std::size_t resume_ = 0;
};

class Separator {
public:
  /// Takes on the meaning of `value` as FS. Unless it is `forRecords`, it is split's argument.
  void set(Machine& machine, Value value, bool forRecords);

  /// Goes on until `fields` has `wanted` or is complete. `text` must be the whole of a `String`.
  void split(Machine& machine, std::string_view text, Fields& fields, std::size_t wanted) const;

private:
  enum class Kind : std::uint8_t { Blanks, Byte, Nothing, Pattern };

  static void splitAtBlanks(std::string_view text, Fields& fields, std::size_t wanted);
  void splitAtByte(std::string_view text, Fields& fields, std::size_t wanted) const;
  static void splitCharacters(Machine& machine, std::string_view text, Fields& fields);
  void splitAtPattern(Machine& machine, std::string_view text, Fields& fields,
                      std::size_t wanted) const;

  Kind kind_ = Kind::Blanks;
  /// The second is a newline if that separates too.
  char bytes_[2] = {};
  /// In Plan 9, `split("", a, /x/)` is 1.
  bool findsFieldInNothing_ = false;
  /// A constant of the program's, or `computed_`.
  const Pattern* pattern_ = nullptr;
  Pattern computed_;
};

} // namespace rc::awk
