// Arithmetic, comparison and truth.
#include "runtime/awk/run/machine.h"
#include "runtime/awk/run/operations.h"

#include <cmath>

namespace rc::awk {
namespace {

using Tag = Value::Tag;

/// Whether `value` is to be compared as a number, which is then `number`.
bool isNumeric(Machine& machine, Value value, double& number) {
  if (!value.isText()) {
    number = value.isNumber() ? value.number() : 0;
    return true;
  }
  const Reading reading = readNumber(value.text(), machine.dialect);
  number = reading.value;
  return reading.isWhole;
}

/// Each awk multiplies in an order of its own, which shows in the last digits.
double gawkPower(double base, std::int64_t exponent) {
  double factor = 1;
  for (; exponent > 1; exponent /= 2) {
    if (exponent % 2 == 1)
      factor *= base;
    base *= base;
  }
  return exponent == 0 ? 1 : factor * base;
}

double plan9Power(double base, std::int64_t exponent) {
  if (exponent == 0)
    return 1;
  const double root = plan9Power(base, exponent / 2);
  return exponent % 2 == 0 ? root * root : base * root * root;
}

/// Plan 9 complains of a result that is out of range, and goes on with 1.
double checked(Machine& machine, double result, bool isFaulty, std::string_view function) {
  if (!isFaulty || machine.dialect.isMawk())
    return result;
  machine.world.doubt();
  machine.files.complain("awk: " + std::string(function) + " is out of range\n");
  return machine.dialect.isPlan9() ? 1 : result;
}

void seed(Machine& machine, double number) {
  if (!machine.random)
    machine.random = std::make_unique<Machine::Random>();
  Machine::Random& random = *machine.random;
  random = {number};
  const bool isInRange = number >= 0 && number < 0x1p31;
  machine.doubtIf(!isInRange);
  const auto bits =
      static_cast<unsigned>(std::fabs(number) < 0x1p63 ? std::llrint(std::trunc(number)) : 0);
  initstate_r(bits, random.state, sizeof random.state, &random.generator);
}

Machine::Random& randomOf(Machine& machine) {
  if (!machine.random)
    seed(machine, machine.dialect.isMawk() ? static_cast<double>(machine.world.now()) : 1);
  return *machine.random;
}

} // namespace

double rc_awk_number(Machine& machine, Value& value) {
  if (!value.isText())
    return value.isNumber() ? value.number() : 0;
  const Reading reading = readNumber(value.text(), machine.dialect);
  if (machine.dialect.stringsBecomeNumbers && reading.isWhole)
    value = Value(Tag::Input, value.string());
  return reading.value;
}

bool rc_awk_truth(Machine& machine, Value value) {
  double number = 0;
  if (!value.is(Tag::String) && isNumeric(machine, value, number))
    return number != 0;
  return !value.text().empty();
}

Order rc_awk_compare(Machine& machine, Value left, Value right) {
  if (double one = 0, other = 0; !left.is(Tag::String) && !right.is(Tag::String) &&
                                 isNumeric(machine, left, one) &&
                                 isNumeric(machine, right, other)) {
    if (one != other && std::isunordered(one, other) && machine.dialect.isGawk()) {
      if (machine.dialect.edition != Edition::OldGawk)
        return unordered;
      return !std::isnan(one) ? less : !std::isnan(other) ? greater : equal;
    }
    return one < other ? less : one > other ? greater : equal;
  }
  const Text one(machine, left), other(machine, right);
  // Each text ends with a NUL, so even an empty one has a first byte.
  int sign = static_cast<unsigned char>(*one->data()) - static_cast<unsigned char>(*other->data());
  if (sign == 0)
    sign = one->compare(*other);
  return sign < 0 ? less : sign > 0 ? greater : equal;
}

double rc_awk_divide(Machine& machine, double dividend, double divisor) {
  if (divisor == 0 && !machine.dialect.dividesByZero)
    machine.fail("division by zero");
  return dividend / divisor;
}

double rc_awk_modulo(Machine& machine, double dividend, double divisor) {
  const double quotient = rc_awk_divide(machine, dividend, divisor);
  if (!machine.dialect.isPlan9())
    return std::fmod(dividend, divisor);
  // The product must be rounded, and not fused with the subtraction.
  const volatile double product = divisor * std::trunc(quotient);
  return dividend - product;
}

double rc_awk_power(Machine& machine, double base, double exponent) {
  const Dialect& dialect = machine.dialect;
  if (std::fabs(exponent) < 0x1p31 && exponent == std::trunc(exponent)) {
    const auto count = static_cast<std::int64_t>(exponent);
    if (dialect.isGawk())
      return count < 0 ? 1 / gawkPower(base, -count) : gawkPower(base, count);
    if (dialect.isPlan9() && count >= 0)
      return plan9Power(base, count);
  }
  const double result = std::pow(base, exponent);
  const bool isFaulty = std::isfinite(base) && std::isfinite(exponent) &&
                        (!std::isfinite(result) || (result == 0 && base != 0));
  return checked(machine, result, isFaulty && dialect.isPlan9(), "a power");
}

double rc_awk_arcTangent(Machine&, double y, double x) { return std::atan2(y, x); }

double rc_awk_mathematical(Machine& machine, double x, int function) {
  switch (static_cast<Token>(function)) {
  case Token::Sin:
    return std::sin(x);
  case Token::Cos:
    return std::cos(x);
  case Token::Exp: {
    const double result = std::exp(x);
    return checked(machine, result, std::isfinite(x) && (result == 0 || std::isinf(result)), "exp");
  }
  case Token::Log:
    return checked(machine, std::log(x), x < 0 || (x == 0 && machine.dialect.isPlan9()), "log");
  default:
    return checked(machine, std::sqrt(x), x < 0, "sqrt");
  }
}

double rc_awk_random(Machine& machine) {
  std::int32_t bits = 0;
  random_r(&randomOf(machine).generator, &bits);
  return static_cast<double>(bits % RAND_MAX) / RAND_MAX;
}

double rc_awk_seed(Machine& machine, Value value) {
  const double previous = randomOf(machine).seed;
  const double number =
      value == absent ? static_cast<double>(machine.world.now()) : machine.numberOf(value);
  seed(machine, machine.dialect.isGawk() ? std::trunc(number) : number);
  return machine.dialect.isPlan9() ? number : previous;
}

} // namespace rc::awk
