// Carries out instructions.
#include "runtime/awk/run/machine.h"
#include "runtime/awk/run/operations.h"

#include <cmath>
#include <functional>
#include <type_traits>
#include <utility>

namespace rc::awk {
namespace {

#define ALWAYS_INLINE [[gnu::always_inline]] inline

constexpr std::size_t deepestRecursion = 2'000'000;

/// The calls that have not returned: for each, the registers that it saved and where it was made.
class CallStack {
public:
  explicit CallStack(Machine& machine) : machine_(machine) {}

  /// Gives the first instruction of the function.
  const Instruction* enter(const Instruction* call, Values arguments) {
    if (calls_.size() == deepestRecursion)
      throw Error{Error::Kind::Exhaustion, call->line, "function calls are nested too deeply"};
    const Routine& routine = machine_.program.routines[call->operands[1]];
    const auto size = static_cast<std::size_t>(routine.size);
    if (used_ + size > saved_.size())
      saved_.resize(2 * (used_ + size));
    Value* frame = machine_.registers + routine.first;
    for (std::size_t index = 0; index < size; ++index)
      saved_[used_ + index] = std::exchange(
          frame[index], index < arguments.size() ? retain(arguments[index]) : Value());
    used_ += size;
    calls_.push_back(call);
    return &machine_.program.code[routine.begin];
  }

  bool isEmpty() const { return calls_.empty(); }

  /// Gives the instruction after the call.
  const Instruction* leave(Value result) {
    const Instruction* call = calls_.back();
    calls_.pop_back();
    const Routine& routine = machine_.program.routines[call->operands[1]];
    const auto size = static_cast<std::size_t>(routine.size);
    Value* frame = machine_.registers + routine.first;
    retain(result);
    used_ -= size;
    for (std::size_t index = 0; index < size; ++index)
      store(frame[index], saved_[used_ + index]);
    store(machine_.registers[call->operands[0]], result);
    return call + 1;
  }

private:
  Machine& machine_;
  std::vector<const Instruction*> calls_;
  std::vector<Value> saved_;
  std::size_t used_ = 0;
};

[[gnu::noinline]] Values gather(std::span<const Register> sources, const Value* registers,
                                Value* list) {
  for (std::size_t index = 0; index < sources.size(); ++index)
    list[index] = registers[sources[index]];
  return {list, sources.size()};
}

/// The state of the loop, which the compiler keeps in the processor's registers.
struct Cursor {
  Machine& machine;
  Value* registers;
  /// Room for the longest list.
  Value* list;
  const Instruction* at;

  ALWAYS_INLINE Value& operator[](std::size_t operand) const {
    return registers[at->operands[operand]];
  }

  /// Operand `index`, as the type of a parameter asks for it.
  template <class Parameter> ALWAYS_INLINE Parameter read(std::size_t index) const {
    if constexpr (std::is_same_v<Parameter, int>) {
      return at->operands[index];
    } else if constexpr (std::is_same_v<Parameter, double>) {
      Value& value = (*this)[index];
      return value.isNumber() ? value.number() : rc_awk_number(machine, value);
    } else if constexpr (std::is_same_v<Parameter, Values>) {
      return gather(machine.program.list(at->operands[index]), registers, list);
    } else {
      return (*this)[index];
    }
  }

  ALWAYS_INLINE void give(Value result) {
    store((*this)[0], result);
    ++at;
  }

  ALWAYS_INLINE void branch(bool answer) {
    if (answer != at->sense) {
      ++at;
      return;
    }
    at += at->operands[0];
    machine.tick();
  }

  template <class Result, class... Parameters>
  ALWAYS_INLINE void perform(Result (*operation)(Machine&, Parameters...)) {
    machine.line = at->line;
    perform(operation, std::index_sequence_for<Parameters...>());
  }

  template <class Result, class... Parameters, std::size_t... index>
  ALWAYS_INLINE void perform(Result (*operation)(Machine&, Parameters...),
                             std::index_sequence<index...>) {
    if constexpr (std::is_void_v<Result>) {
      operation(machine, read<Parameters>(index)...);
      ++at;
    } else if constexpr (std::is_same_v<Result, bool>) {
      branch(operation(machine, read<Parameters>(index + 1)...));
    } else {
      give(Value(operation(machine, read<Parameters>(index + 1)...)));
    }
  }

  template <class Operator> ALWAYS_INLINE void calculate(Operator apply) {
    double result = apply((*this)[1].number(), (*this)[2].number());
    if (std::isnan(result)) [[unlikely]]
      result = apply(read<double>(1), read<double>(2));
    give(Value(result));
  }

  template <class Comparison> ALWAYS_INLINE void compare(Comparison holds, unsigned orders) {
    const double left = (*this)[1].number(), right = (*this)[2].number();
    if (std::isunordered(left, right))
      branch((rc_awk_compare(machine, (*this)[1], (*this)[2]) & orders) != 0);
    else
      branch(holds(left, right));
  }

  ALWAYS_INLINE void move() { give(retain((*this)[1])); }
  ALWAYS_INLINE void number() { give(Value(read<double>(1))); }
  ALWAYS_INLINE void negate() { give(Value(-read<double>(1))); }
  ALWAYS_INLINE void truncate() { give(Value(std::trunc(read<double>(1)))); }
  ALWAYS_INLINE void add() { calculate(std::plus()); }
  ALWAYS_INLINE void subtract() { calculate(std::minus()); }
  ALWAYS_INLINE void multiply() { calculate(std::multiplies()); }

  ALWAYS_INLINE void divide() {
    const double quotient = (*this)[1].number() / (*this)[2].number();
    std::isfinite(quotient) ? give(Value(quotient)) : perform(rc_awk_divide);
  }

  /// fmod is slow, and most operands are whole numbers.
  ALWAYS_INLINE void modulo() {
    const double left = (*this)[1].number(), right = (*this)[2].number();
    if (left >= 0 && left < largestQuickDividend && right >= 1 && right < largestQuickDividend) {
      const auto dividend = static_cast<std::int64_t>(left);
      const auto divisor = static_cast<std::int64_t>(right);
      if (Value(static_cast<double>(dividend)) == (*this)[1] &&
          static_cast<double>(divisor) == right)
        return give(Value(static_cast<double>(dividend % divisor)));
    }
    perform(rc_awk_modulo);
  }

  ALWAYS_INLINE void jump() { branch(true); }
  ALWAYS_INLINE void test() {
    const Value value = (*this)[1];
    branch(value.isNumber() ? value.number() != 0 : rc_awk_truth(machine, value));
  }
  ALWAYS_INLINE void less() { compare(std::less(), Order::less); }
  ALWAYS_INLINE void lessOrEqual() { compare(std::less_equal(), Order::less | Order::equal); }
  ALWAYS_INLINE void equal() { compare(std::equal_to(), Order::equal); }
};

} // namespace

Value rc_awk_evaluate(Machine& machine, int routine, Values arguments) {
  // NOLINTBEGIN(bugprone-macro-parentheses): the arguments are labels
#define PRIMITIVE(name) &&name,
#define OPERATION(Result, name, ...) &&name,
  static const void* const handlers[] = {RC_AWK_PRIMITIVES(PRIMITIVE)
#include "runtime/awk/code/operations.def"
  };
#undef PRIMITIVE

  const Program& program = machine.program;
  const Routine& start = program.routines[routine];
  for (Register parameter = start.first; const Value argument : arguments)
    store(machine.registers[parameter++], retain(argument));
  std::vector<Value> list(program.longestList);
  CallStack calls(machine);
  Cursor cursor{machine, machine.registers, list.data(), &program.code[start.begin]};

#define NEXT goto* handlers[static_cast<std::size_t>(cursor.at->op)]
#define PRIMITIVE(name)                                                                            \
  name:                                                                                            \
  cursor.name();                                                                                   \
  NEXT
#define OPERATION(Result, name, ...)                                                               \
  name:                                                                                            \
  cursor.perform(rc_awk_##name);                                                                   \
  NEXT;
  // NOLINTEND(bugprone-macro-parentheses)

  NEXT;
  PRIMITIVE(move);
  PRIMITIVE(number);
  PRIMITIVE(negate);
  PRIMITIVE(truncate);
  PRIMITIVE(add);
  PRIMITIVE(subtract);
  PRIMITIVE(multiply);
  PRIMITIVE(divide);
  PRIMITIVE(modulo);
  PRIMITIVE(jump);
  PRIMITIVE(test);
  PRIMITIVE(less);
  PRIMITIVE(lessOrEqual);
  PRIMITIVE(equal);
#include "runtime/awk/code/operations.def"
call:
  machine.tick();
  cursor.at = calls.enter(cursor.at, cursor.read<Values>(2));
  NEXT;
leave:
  if (calls.isEmpty())
    return retain(cursor[0]);
  cursor.at = calls.leave(cursor[0]);
  NEXT;
}

} // namespace rc::awk
