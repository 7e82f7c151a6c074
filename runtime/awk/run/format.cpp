#include "runtime/awk/run/format.h"

#include "runtime/awk/run/machine.h"

#include <algorithm>
#include <cmath>

namespace rc::awk {
namespace {

constexpr int widest = 1 << 30;

struct Directive : Conversion {
  bool takesWidth = false, takesPrecision = false;
  /// The awks disagree about it, or some of them complain.
  bool isOdd = false;
};

/// Reads what follows a `%`. The format must end with a NUL.
inline Directive takeDirective(const char*& at) {
  Directive directive;
  if (*at == 'd' || *at == 's') {
    directive.letter = *at++;
    return directive;
  }
  for (;; ++at) {
    bool* flag = *at == '-'   ? &directive.left
                 : *at == '0' ? &directive.zeros
                 : *at == '+' ? &directive.plus
                 : *at == ' ' ? &directive.space
                 : *at == '#' ? &directive.alternate
                              : nullptr;
    if (!flag)
      break;
    *flag = true;
  }
  const auto takeSize = [&](int& size, bool& isTaken) {
    isTaken = *at == '*';
    at += isTaken;
    for (size = 0; !isTaken && isDigit(*at); ++at)
      size = static_cast<int>(std::min<std::int64_t>(size * 10LL + (*at - '0'), widest));
  };
  takeSize(directive.width, directive.takesWidth);
  if (*at == '.')
    ++at, takeSize(directive.precision, directive.takesPrecision);
  if (*at == 'l' || *at == 'h' || *at == 'L') {
    directive.isOdd = at[0] != 'l' || at[1] != 'd';
    ++at;
  }
  directive.letter = *at;
  at += *at != '\0';
  return directive;
}

bool isNumeric(char letter) {
  static constexpr ByteTable letters("diouxXeEfgG");
  return letters.contains(letter);
}

bool isOdd(const Directive& directive) {
  if (directive.letter == 's' || directive.letter == 'c')
    return directive.isOdd || directive.zeros ||
           (directive.letter == 'c' && (directive.precision >= 0 || directive.takesPrecision));
  // gawk has its own way to write a zero that has no digits, and digits after a prefix.
  const bool isFussy =
      (directive.precision == 0 || (directive.precision > 0 && directive.alternate)) &&
      contains("diouxX", directive.letter);
  return directive.isOdd || isFussy || !isNumeric(directive.letter);
}

/// mawk first clamps a number that its integers cannot hold, to the greatest or its negative.
unsigned char lowByteInMawk(double number, const Dialect& dialect) {
  if (dialect.isNewMawk() ? number >= -0x1p63 && number < 0x1p63 : std::fabs(number) < 0x1p31)
    return static_cast<unsigned char>(static_cast<std::int64_t>(number));
  return number > 0 ? 0xFF : 0x01;
}

class Formatter {
public:
  Formatter(Machine& machine, Buffer& out, Values values)
      : machine_(machine), out_(out), values_(values) {}

  void run() {
    const Text format(machine_, next());
    const char* const end = format->data() + format->size();
    for (const char* at = format->data(); at < end;) {
      const char* start = at;
      while (*at != '%' && at < end)
        ++at;
      out_.addPadded({start, at});
      if (at == end)
        return;
      start = at++;
      Directive directive = takeDirective(at);
      if (directive.letter == '%') {
        machine_.doubtIf(at - start > 2);
        out_.add('%');
      } else if (!convert(directive)) {
        out_.add({start, at});
      }
    }
  }

private:
  Value next() {
    if (taken_ == values_.size())
      machine_.fail("not enough arguments for the format");
    return values_[taken_++];
  }

  bool isInfiniteNext() const {
    return taken_ < values_.size() && values_[taken_].isNumber() &&
           !std::isfinite(values_[taken_].number());
  }

  int nextSize() {
    const double size = machine_.numberOf(next());
    return std::fabs(size) < widest ? static_cast<int>(size) : widest;
  }

  bool convert(Directive& how) {
    machine_.doubtIf(isOdd(how));
    if (!isNumeric(how.letter) && how.letter != 's' && how.letter != 'c')
      return false;
    if (how.takesWidth) {
      how.width = nextSize();
      how.left |= how.width < 0;
      how.width = std::abs(how.width);
    }
    if (how.takesPrecision) {
      how.precision = std::max(nextSize(), Conversion::unspecified);
      machine_.doubtIf(how.precision < 0);
    }
    machine_.doubtIf(machine_.dialect.isNewMawk() && isInfiniteNext());
    if (how.letter == 's')
      writeText(how, *Text(machine_, next()));
    else if (how.letter == 'c')
      writeFirstCharacter(how, next());
    else
      writeNumeric(how, machine_.numberOf(next()));
    return true;
  }

  void writeNumeric(const Conversion& how, double number) {
    machine_.doubtIf(machine_.dialect.isNewMawk() && std::fabs(number) >= 0x1p63 &&
                     !contains("eEfgG", how.letter));
    writeNumber(out_, number, how, machine_.dialect);
  }

  /// `text` is padded.
  void writeText(const Conversion& how, std::string_view text) {
    if (how.width == 0 && how.precision < 0)
      return out_.addPadded(text);
    const bool isWide = machine_.countsCharacters(text);
    if (how.precision >= 0)
      text = text.substr(0, isWide ? sizeOfCharacters(text, how.precision) : how.precision);
    const std::size_t length = isWide ? countCharacters(text) : text.size();
    const std::size_t gap = std::max<std::size_t>(how.width, length) - length;
    out_.add(how.left ? 0 : gap, ' ');
    out_.addPadded(text);
    out_.add(how.left ? gap : 0, ' ');
  }

  void writeFirstCharacter(Conversion how, Value value) {
    const bool isPlan9 = machine_.dialect.isPlan9();
    how.precision = 1;
    if (value.isText() &&
        (value.is(Value::Tag::String) || !readNumber(value.text(), machine_.dialect).isWhole)) {
      // The empty string gives its NUL.
      machine_.doubtIf(value.text().empty() && isPlan9 && how.width > 0);
      return writeText(how, {value.string()->data(),
                             std::max<std::size_t>(value.text().size(), isPlan9 ? 0 : 1)});
    }
    double number = machine_.numberOf(value);
    if (machine_.dialect.isMawk() && std::isfinite(number))
      number = lowByteInMawk(number, machine_.dialect);
    const bool isInRange = std::fabs(number) < 0x1p31;
    const int code = isInRange ? static_cast<int>(number) : 0;
    const bool isWide = (code < 0 || code > 0x7F) && machine_.characters.areWide();
    machine_.doubtIf(!isInRange ||
                     (isWide && !Character{static_cast<char32_t>(code), 1}.isScalar()));
    if (isPlan9 && (code & 0xFF) == 0) {
      // Only 0 itself gives a NUL.
      machine_.doubtIf(number != 0 && how.width > 0);
      return out_.add(number == 0, '\0');
    }
    Buffer bytes;
    if (isWide && code > 0 && code <= 0x10FFFF)
      writeCharacter(bytes, code);
    else
      bytes.add(static_cast<char>(code));
    machine_.noteText(bytes.text());
    writeText(how, bytes.text());
  }

  Machine& machine_;
  Buffer& out_;
  Values values_;
  std::size_t taken_ = 0;
};

} // namespace

void format(Machine& machine, Buffer& out, Values values) { Formatter(machine, out, values).run(); }

bool writeByFormat(Machine& machine, Buffer& out, std::string_view format, double number) {
  const std::size_t start = format.find('%');
  if (start == format.npos)
    return false;
  const char* rest = format.data() + start + 1;
  const Directive directive = takeDirective(rest);
  const std::string_view tail = format.substr(rest - format.data());
  // Plan 9 hands the double to the C library whatever the conversion.
  if (!contains(machine.dialect.isPlan9() ? "eEfgG" : "dieEfgG", directive.letter) ||
      directive.isOdd || directive.takesWidth || directive.takesPrecision || contains(tail, '%'))
    return false;
  out.add(format.substr(0, start));
  writeNumber(out, number, directive, machine.dialect);
  out.add(tail);
  return true;
}

bool isPlainFormat(std::string_view format) {
  const std::string terminated(format);
  for (const char* at = terminated.c_str(); (at = std::strchr(at, '%'));)
    if (*++at == '%')
      ++at;
    else if (isOdd(takeDirective(at)))
      return false;
  return true;
}

} // namespace rc::awk
