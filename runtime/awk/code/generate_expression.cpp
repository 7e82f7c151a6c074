// Expressions and conditions.
#include "runtime/awk/code/generator.h"

#include <algorithm>

namespace rc::awk {

bool isSurelyNumber(const Node& node) {
  using enum Node::Kind;
  switch (node.kind) {
  case Group:
    return isSurelyNumber(node[0]);
  case Conditional:
    return isSurelyNumber(node[1]) && isSurelyNumber(node[2]);
  case Variable:
    return node.index == NF;
  case Sign:
    return node.op == Token::Minus;
  case Builtin:
    return node.op != Token::Substr && node.op != Token::Sprintf && node.op != Token::Tolower &&
           node.op != Token::Toupper && node.op != Token::Utf;
  default:
    return !node.is(String) && !node.is(Field) && !node.is(Element) && !node.is(Concatenation) &&
           !node.is(Call) && node.op != Token::Assign;
  }
}

Register Generator::giveValue(Op op, Hint hint, Register a, Register b, Register c) {
  const Register result = hint ? *hint : temporary(others_);
  emit(op, {result, a, b, c});
  return result;
}

Register Generator::giveNumber(Op op, Hint hint, Register a, Register b, Register c) {
  return giveValue(op, hint ? *hint : temporary(numbers_), a, b, c);
}

/// An operand that is a variable is read in place, unless what is evaluated next might change it.
Register Generator::kept(Register source, bool laterHasEffect) {
  const auto isFrom = [&](const Pool& pool) {
    return std::ranges::find(pool.registers, source) != pool.registers.end();
  };
  if (!laterHasEffect || source < 0 || isFrom(numbers_) || isFrom(others_))
    return source;
  return giveValue(Op::move, {}, source);
}

std::vector<Register> Generator::values(Nodes nodes, bool mayReadLate) {
  std::size_t lastEffect = 0;
  for (std::size_t index = 0; index < nodes.size(); ++index)
    if (nodes[index]->hasEffect)
      lastEffect = index;
  std::vector<Register> registers;
  for (const Node* node : nodes) {
    const std::size_t index = registers.size();
    // Plan 9 reads the first of two operands only when it has both, and goes on by pairs.
    const bool isLate = mayReadLate && dialect_.readsVariablesLate;
    if (isLate && index == 2)
      for (Register& early : registers)
        early = kept(early, lastEffect > 1);
    registers.push_back(kept(value(*node), index < lastEffect && (!isLate || index > 1)));
  }
  return registers;
}

void Generator::into(Register target, const Node& node) {
  if (const Register result = value(node, target); result != target)
    emit(Op::move, {target, result});
}

Register Generator::value(const Node& node, Hint hint) {
  line_ = node.line;
  switch (node.kind) {
  case Kind::Number:
    return constant(node.number);
  case Kind::String:
    return textConstant(node.text);
  case Kind::Variable:
  case Kind::Field:
  case Kind::Element:
    return load(place(node), hint);
  case Kind::Group:
    return value(node[0], hint);
  case Kind::Assign:
  case Kind::PostIncrement:
    return node.op == Token::Assign ? assign(node, true) : update(node, true);
  case Kind::Sign:
    if (node.op == Token::Minus)
      return node[0].is(Kind::Number) ? constant(-node[0].number)
                                      : giveNumber(Op::negate, hint, number(node[0]));
    // In Plan 9, a plus sign does nothing.
    return dialect_.isPlan9() ? value(node[0], hint)
                              : giveNumber(Op::number, hint, number(node[0]));
  case Kind::Arithmetic: {
    const Register left = firstNumber(node[0], node[1].hasEffect);
    return arithmetic(node.op, hint, left, number(node[1]));
  }
  case Kind::Concatenation:
    return giveValue(Op::concatenate, hint, list(values(node.children, true)));
  case Kind::Call:
    return call(node, hint);
  case Kind::Builtin:
    return builtin(node, hint);
  case Kind::Getline:
    return getline(node);
  default:
    break;
  }

  // A conditional, or a condition that stands for 1 or 0.
  const bool isChoice = node.is(Kind::Conditional);
  const Register result = hint ? *hint : temporary(isSurelyNumber(node) ? numbers_ : others_);
  Label otherwise, end;
  condition(isChoice ? node[0] : node, false, otherwise);
  isChoice ? into(result, node[1]) : emit(Op::move, {result, constant(1)});
  branch(Op::jump, true, end);
  bind(otherwise);
  isChoice ? into(result, node[2]) : emit(Op::move, {result, constant(0)});
  bind(end);
  return result;
}

/// The value of `node`, of which only the number matters.
Register Generator::number(const Node& node) {
  if (const Node& inner = bare(node); inner.is(Kind::Field) || inner.is(Kind::Element)) {
    const Place source = place(inner);
    return inner.is(Kind::Field) ? giveNumber(Op::fieldNumber, {}, source.key)
                                 : giveNumber(Op::elementNumber, {}, source.base, source.key);
  }
  return value(node);
}

Register Generator::firstNumber(const Node& node, bool laterHasEffect) {
  const Register result = number(node);
  const bool isSettled = result < 0 || (isSurelyNumber(node) && !node.hasEffect);
  return laterHasEffect && !isSettled ? giveNumber(Op::number, {}, result) : result;
}

Register Generator::arithmetic(Token op, Hint hint, Register left, Register right) {
  constexpr Op ops[] = {Op::add, Op::subtract, Op::multiply, Op::divide, Op::modulo, Op::power};
  return giveNumber(ops[static_cast<int>(op) - static_cast<int>(Token::Plus)], hint, left, right);
}

/// Goes to `label` if the truth of `node` is `sense`.
void Generator::condition(const Node& node, bool sense, Label& label) {
  line_ = node.line;
  switch (node.kind) {
  case Kind::Group:
  case Kind::Not:
    return condition(node[0], sense != node.is(Kind::Not), label);
  case Kind::And:
  case Kind::Or: {
    const bool decisive = node.is(Kind::Or);
    Label skip;
    condition(node[0], decisive, sense == decisive ? label : skip);
    condition(node[1], sense, label);
    return bind(skip);
  }
  case Kind::Comparison:
    return comparison(node, sense, label);
  case Kind::Regex:
    return branch(Op::recordMatches, sense, label, patternConstant(node, Question::Whether));
  case Kind::Match: {
    const Register subject = kept(value(node[0]), node[1].hasEffect);
    return branch(Op::matches, sense, label, subject, pattern(node[1], Question::Whether));
  }
  case Kind::In:
    return branch(Op::contains, sense, label, registers_[node[0].index], value(node[1]));
  default:
    return branch(Op::test, sense, label, value(node));
  }
}

void Generator::comparison(const Node& node, bool sense, Label& label) {
  const auto operand = [&](const Node& one, const Node& other) {
    return one.is(Kind::Field) && isSurelyNumber(other)
               ? giveValue(Op::fieldOrNumber, {}, place(one).key)
               : value(one);
  };
  Register left =
      kept(operand(node[0], node[1]), node[1].hasEffect && !dialect_.readsVariablesLate);
  Register right = operand(node[1], node[0]);
  if (node.op == Token::Greater || node.op == Token::GreaterEqual)
    std::swap(left, right);
  const Op op = node.op == Token::Less || node.op == Token::Greater     ? Op::less
                : node.op == Token::Equal || node.op == Token::NotEqual ? Op::equal
                                                                        : Op::lessOrEqual;
  branch(op, sense != (node.op == Token::NotEqual), label, left, right);
}

Register Generator::pattern(const Node& node, Question question) {
  const Node& inner = bare(node);
  program_.remarks.doubtIf(inner.is(Kind::Regex) && &inner != &node);
  return inner.is(Kind::Regex) || inner.is(Kind::String) ? patternConstant(inner, question)
                                                         : value(node);
}

/// The caller makes the arrays that the function has as locals.
Register Generator::call(const Node& node, Hint hint) {
  const Function& function = tree_.functions[node.index];
  std::vector<Register> arguments = values(node.children);
  int arrays = 0;
  for (std::size_t index = arguments.size(); index < function.parameterCount; ++index) {
    if (tree_.variables[function.firstParameter + index].shape != Variable::Shape::Array)
      continue;
    arguments.resize(index, constant(Value()));
    arguments.push_back(giveValue(Op::newArray, {}));
    ++arrays;
  }
  line_ = node.line;
  const auto routine = static_cast<std::int32_t>(stageCount + node.index);
  const Register result = giveValue(Op::call, hint, routine, list(arguments));
  if (arrays > 0)
    emit(Op::dropArrays, {arrays});
  return result;
}

} // namespace rc::awk
