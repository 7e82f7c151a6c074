// Calls of the built-in functions.
#include "runtime/awk/code/generator.h"
#include "runtime/awk/run/format.h"

#include <cmath>

namespace rc::awk {

Register Generator::formatArguments(const Node& node) {
  program_.remarks.doubtIf(node[0].is(Kind::String) && !isPlainFormat(node[0].text));
  return list(values(node.children));
}

/// A string of one character stands for itself, and a longer one is an expression.
Register Generator::separator(const Node& node) {
  const Node& inner = bare(node);
  if (!inner.is(Kind::String))
    return pattern(node);
  if (inner.text.size() > 1)
    patternConstant(inner, Question::Where);
  return value(inner);
}

Register Generator::builtin(const Node& node, Hint hint) {
  const std::size_t count = node.children.size();
  const auto hasEffect = [&](std::size_t index) { return index < count && node[index].hasEffect; };
  const auto first = [&] { return kept(value(node[0]), hasEffect(1) || hasEffect(2)); };
  switch (node.op) {
  case Token::Length:
    return giveNumber(Op::length, hint, first());
  case Token::Substr: {
    const Register text = first();
    const Register start = firstNumber(node[1], hasEffect(2));
    return giveValue(Op::substring, hint, text, start,
                     count == 3 ? number(node[2]) : constant(INFINITY));
  }
  case Token::Index: {
    const Register text = first();
    return giveNumber(Op::index, hint, text, value(node[1]));
  }
  case Token::Match: {
    const Register text = first();
    return giveNumber(Op::match, hint, text, pattern(node[1]));
  }
  case Token::Split: {
    const Register text = first();
    return giveNumber(Op::split, hint, text, registers_[node[1].index], separator(node[2]));
  }
  case Token::Sub:
  case Token::Gsub:
    return substitute(node);
  case Token::Sprintf:
    return giveValue(Op::format, hint, formatArguments(node));
  case Token::Tolower:
  case Token::Toupper:
    return giveValue(Op::changeCase, hint, first(), node.op == Token::Toupper);
  case Token::Utf:
    return giveValue(Op::format, hint,
                     list({textConstant("%c"), giveNumber(Op::number, {}, number(node[0]))}));
  case Token::Int:
    return giveNumber(Op::truncate, hint, number(node[0]));
  case Token::Atan2: {
    const Register y = firstNumber(node[0], hasEffect(1));
    return giveNumber(Op::arcTangent, hint, y, number(node[1]));
  }
  case Token::Rand:
    return giveNumber(Op::random, hint);
  case Token::Srand:
    return giveNumber(Op::seed, hint, count == 1 ? first() : constant(absent));
  case Token::Close:
    return giveNumber(Op::close, hint, first());
  case Token::Fflush:
    return giveNumber(Op::flush, hint,
                      count == 1 ? first() : textConstant(dialect_.isMawk() ? "/dev/stdout" : ""));
  case Token::System:
    return giveNumber(Op::system, hint, first());
  default:
    return giveNumber(Op::mathematical, hint, number(node[0]), static_cast<int>(node.op));
  }
}

} // namespace rc::awk
