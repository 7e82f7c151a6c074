// The state of one run, which the evaluator and native code share.
#pragma once

#include "runtime/awk/code/program.h"
#include "runtime/awk/error.h"
#include "runtime/awk/run/array.h"
#include "runtime/awk/run/characters.h"
#include "runtime/awk/run/files.h"
#include "runtime/awk/run/gauges.h"
#include "runtime/awk/run/numbers.h"
#include "runtime/awk/run/operands.h"
#include "runtime/awk/run/record.h"

#include <cstdlib>

namespace rc::awk {

/// Thrown for an `exit` or a `next` within a function.
struct Abandoned {};

struct Machine : Gauges {
  /// One `for (k in a)`.
  struct Walk {
    Array* array;
    std::vector<Value> keys;
    std::size_t next;
    std::uint64_t version;
    bool givesNumbers;
  };

  struct Random {
    double seed;
    random_data generator;
    char state[128];
  };

  /// `locale` is the name of the one for characters, if it may be a UTF-8 one.
  Machine(const Program& program, World& world, std::string_view locale);
  Machine(const Machine&) = delete;

  Value& operator[](Special variable) { return registers[variable]; }

  double numberOf(Value value) {
    return value.isNumber() ? value.number()
           : value.isText() ? readNumber(value.text(), dialect).value
                            : 0;
  }
  /// A `String` or an `Input`, retained.
  Value textOf(Value value) { return value.isText() ? retain(value) : convert(value); }
  /// Writes a number as `format`, which is CONVFMT or OFMT, says.
  void write(Buffer& out, Value value, Special format) {
    if (value.isText())
      out.addPadded(value.text());
    else if (value.isNumber() && !writePlainNumber(out, value.number(), dialect))
      writeFormatted(out, value.number(), format);
  }

  /// Valid until the next call.
  const Pattern& patternOf(Value value) {
    return value.is(Value::Tag::Pattern) ? value.pattern() : computePattern(value);
  }
  const regex::Regex& regexFor(const Pattern& pattern, std::string_view subject) {
    return hasMetWideText_ ? wideRegexFor(pattern, subject) : pattern.regex();
  }

  /// To be told of all text that comes from outside, so that ASCII costs nothing in any locale.
  void noteText(std::string_view text) {
    if (characters.mayBeWide() && !hasMetWideText_)
      hasMetWideText_ = !isAscii(text);
  }
  /// Whether `text` has to be measured in characters that are longer than bytes.
  bool countsCharacters(std::string_view text) { return hasMetWideText_ && isWide(text); }

  void tick() {
    if (--fuel < 0)
      refuel();
  }
  void refuel();
  void doubtIf(bool condition) {
    if (condition)
      world.doubt();
  }
  [[noreturn]] void fail(std::string message) const;

  const Program& program;
  const Dialect& dialect;
  World& world;
  Heap heap;
  /// The program's constants are at negative indices.
  Value* registers = nullptr;
  Record record;
  Files files;
  Operands operands;
  Characters characters;

  /// Where the next print goes.
  Sink* destination;
  /// The global arrays, and then a stack of local ones, of which the spare ones are kept.
  std::vector<std::unique_ptr<Array>> arrays;
  std::size_t arraysInUse = 0;
  std::vector<Walk> walks;
  std::unique_ptr<Random> random;
  int exitCode = 0;
  bool isExiting = false;

  /// For any one operation's own use.
  Buffer scratch;
  std::vector<Value> pieces;
  Separator separator;
  Fields fields;

private:
  Value convert(Value value);
  void writeFormatted(Buffer& out, double number, Special format);
  const Pattern& computePattern(Value value);
  const regex::Regex& wideRegexFor(const Pattern& pattern, std::string_view subject);
  bool isWide(std::string_view text);

  std::vector<Value> slots_;
  Buffer digits_;
  std::map<std::string, Pattern, std::less<>> patterns_;
  const Pattern* lastPattern_ = nullptr;
  bool hasMetWideText_ = false;
};

/// The text of a value, for as long as this and the value live. It is the whole of a `String`.
class Text {
public:
  Text(Machine& machine, Value value)
      : converted_(value.isText() ? Value() : machine.textOf(value)),
        text_((value.isText() ? value : *converted_).text()) {}

  std::string_view operator*() const { return text_; }
  const std::string_view* operator->() const { return &text_; }
  /// They end with a NUL.
  const char* bytes() const { return text_.begin(); }

private:
  Held converted_;
  std::string_view text_;
};

} // namespace rc::awk
