#include "runtime/awk/run/machine.h"

#include "runtime/awk/run/format.h"
#include "runtime/awk/run/operations.h"

#include <cmath>

namespace rc::awk {

Machine::Machine(const Program& program, World& world, std::string_view locale)
    : program(program), dialect(program.dialect), world(world), record(*this), files(*this),
      operands(*this), characters(locale), destination(&files.output()),
      slots_(program.constants.size() + program.registerCount) {
  registers = slots_.data() + program.constants.size();
  for (Value* slot = registers; const Program::Constant& constant : program.constants) {
    noteText(constant.text);
    *--slot = constant.value.isText() ? heap.make(constant.text) : constant.value;
  }
  for (const Register array : program.arrays)
    registers[array] = rc_awk_newArray(*this);

  for (const Special counter : {NR, FNR})
    registers[counter] = Value(0);
  if (!dialect.isMawk())
    registers[RSTART] = registers[RLENGTH] = Value(0);
  registers[FS] = retain(registers[OFS] = heap.make(" "));
  registers[RS] = retain(registers[ORS] = heap.make("\n"));
  registers[CONVFMT] = retain(registers[OFMT] = heap.make("%.6g"));
  registers[SUBSEP] = heap.make("\034");
  registers[FILENAME] = heap.make("");
  scratch.room(0);
}

void Machine::refuel() {
  fuel = 1024;
  world.poll();
}

void rc_awk_refuel(Machine& machine) { machine.refuel(); }
void rc_awk_release(Machine&, Value text) { release(text); }

void Machine::fail(std::string message) const {
  throw Error{Error::Kind::Mistake, line, std::move(message)};
}

Value Machine::convert(Value value) {
  digits_.clear();
  digits_.room(0);
  write(digits_, value, CONVFMT);
  return heap.slice(digits_.text());
}

void Machine::writeFormatted(Buffer& out, double number, Special variable) {
  if (dialect.isNewMawk() && !(std::fabs(number) < 0x1p63)) {
    // `print` has its own way with what no 64-bit integer holds.
    const bool isPrinted = variable == OFMT;
    if (!std::isfinite(number) && !isPrinted)
      return writeNumber(out, number, {.letter = 'g'}, mawk);
    const double magnitude = std::fabs(number);
    if (!std::isfinite(number) || magnitude == 0x1p63 || magnitude == 0x1p64 ||
        (isPrinted && number > 0 && number < 0x1p64))
      return writeNumber(out, number, {.letter = 'd'}, dialect);
  }
  // Plan 9 never looks at OFMT.
  const Value format = registers[dialect.isPlan9() ? CONVFMT : variable];
  if (format.isText() && format.text() != "%.6g") {
    if (writeByFormat(*this, out, format.text(), number))
      return;
    world.doubt();
  }
  doubtIf(!format.isText());
  writeNumber(out, number, {.letter = 'g'}, dialect);
}

const Pattern& Machine::computePattern(Value value) {
  const Text text(*this, value);
  if (lastPattern_ && lastPattern_->text == *text)
    return *lastPattern_;
  auto known = patterns_.find(*text);
  if (known == patterns_.end()) {
    Pattern pattern(*text, dialect, false);
    doubtIf(pattern.isDoubtful || pattern.hasDoubtfulExtent);
    if (pattern.isFaulty)
      fail("bad regular expression: " + pattern.text);
    constexpr std::size_t mostKept = 500;
    if (patterns_.size() == mostKept)
      patterns_.clear();
    known = patterns_.emplace(*text, std::move(pattern)).first;
  }
  return *(lastPattern_ = &known->second);
}

const regex::Regex& Machine::wideRegexFor(const Pattern& pattern, std::string_view subject) {
  if (!isWide(subject) && !isWide(pattern.text))
    return pattern.regex();
  const regex::Regex& regex = pattern.forCharacters();
  doubtIf(regex.traits().imitates == Locale::C || regex.traits().isDisputed);
  return regex;
}

bool Machine::isWide(std::string_view text) {
  if (isAscii(text) || !characters.areWide())
    return false;
  // gawk warns of faulty text, and treats it differently in each function.
  doubtIf(!isUtf8(text));
  return true;
}

} // namespace rc::awk
