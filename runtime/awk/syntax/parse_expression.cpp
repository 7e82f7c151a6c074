// Expressions, by precedence climbing.
#include "runtime/awk/syntax/escapes.h"
#include "runtime/awk/syntax/parser_impl.h"

#include <utility>

namespace rc::awk {
namespace {

using enum Token;

bool isTarget(const Node& node) {
  return node.is(Node::Kind::Variable) || node.is(Node::Kind::Element) ||
         node.is(Node::Kind::Field);
}

struct Arity {
  std::size_t least, most;
};

Arity arityOf(Token builtin) {
  switch (builtin) {
  case Rand:
    return {0, 0};
  case Length:
  case Srand:
  case Fflush:
    return {0, 1};
  case Atan2:
  case Index:
  case Match:
    return {2, 2};
  case Split:
  case Sub:
  case Gsub:
  case Substr:
    return {2, 3};
  case Sprintf:
    return {1, SIZE_MAX};
  default:
    return {1, 1};
  }
}

} // namespace

// expression: unary { operator expression }
const Node* Parser::expression(Level loosest) {
  const Nesting nesting(*this);
  const Node* left = unary(loosest);
  for (Level level; (level = levelOfOperator()) >= loosest;)
    left = infix(left, level);
  return left;
}

Parser::Level Parser::levelOfOperator() const {
  switch (const Token token = scanner_.token()) {
  case Question:
    return Level::Conditional;
  case Or:
    return Level::Or;
  case And:
    return Level::And;
  case In:
    return Level::In;
  case Tilde:
  case NotTilde:
    return Level::Match;
  case Greater:
    return inPrint_ ? Level::None : Level::Comparison;
  case Pipe:
    return inPrint_ ? Level::None : Level::Pipe;
  case Number:
  case String:
  case Name:
  case FunctionName:
  case LeftParen:
  case Dollar:
  case Not:
  case Increment:
  case Decrement:
    return Level::Concatenation;
  case Plus:
  case Minus:
    return Level::Sum;
  case Star:
  case Slash:
  case Percent:
    return Level::Product;
  case Caret:
    return Level::Power;
  default:
    return isComparison(token) ? Level::Comparison
           : isBuiltin(token)  ? Level::Concatenation
                               : Level::None;
  }
}

const Node* Parser::infix(const Node* left, Level level) {
  const auto tighter = static_cast<Level>(static_cast<int>(level) + 1);
  if (level == Level::Concatenation) {
    Nodes pieces{left};
    while (levelOfOperator() == level)
      pieces.push_back(expression(tighter));
    return make(Kind::Concatenation, String, std::move(pieces));
  }

  const Token op = take();
  // The grammars rank comparisons, matches and `in` differently, so they must not meet.
  const auto operand = [&](const Node* node) {
    doubtIf(node->is(Kind::Comparison) || node->is(Kind::Match) || node->is(Kind::In) ||
            node->op == NotTilde);
    return node;
  };
  switch (level) {
  case Level::Conditional: {
    const auto branch = [&] {
      doubtIf(at(Newline) && !dialect_.isGawk());
      skipNewlines();
      return expression();
    };
    const Node* then = branch();
    expect(Colon);
    return make(Kind::Conditional, op, {left, then, branch()});
  }
  case Level::Or:
  case Level::And:
    skipNewlines();
    return make(op == Or ? Kind::Or : Kind::And, op, {left, expression(tighter)});
  case Level::In:
    return make(Kind::In, op,
                {arrayName(), left->is(Kind::Group) ? subscript(left->children) : operand(left)});
  case Level::Match: {
    const Node* match = make(Kind::Match, Tilde, {operand(left), operand(expression(tighter))});
    return op == Tilde ? match : make(Kind::Not, op, {match});
  }
  case Level::Comparison:
    doubtIf(inPrint_ && dialect_.isPlan9());
    return make(Kind::Comparison, op, {operand(left), expression(tighter)});
  case Level::Pipe:
    // mawk would run only the last piece.
    doubtIf(dialect_.isMawk() && (left->is(Kind::Concatenation) || left->is(Kind::Arithmetic)));
    return getline(left);
  default:
    return make(Kind::Arithmetic, op, {left, expression(op == Caret ? level : tighter)});
  }
}

// unary: ( "!" | "-" | "+" ) unary | ( "++" | "--" ) target | primary postfix
const Node* Parser::unary(Level loosest) {
  if (at(Not) || at(Minus) || at(Plus)) {
    const Token op = take();
    const Node* operand = expression(Level::Unary);
    doubtIf(operand->is(Kind::Assign));
    return make(op == Not ? Kind::Not : Kind::Sign, op, {operand});
  }
  if (at(Increment) || at(Decrement)) {
    const Token op = take() == Increment ? PlusAssign : MinusAssign;
    const Node* changed = make(Kind::Assign, op, {target(), number(1)});
    return make(Kind::Group, LeftParen, {changed});
  }
  return postfix(primary(), loosest);
}

// postfix: [ "++" | "--" | assignment-operator expression ]
const Node* Parser::postfix(const Node* operand, Level loosest) {
  if (!isTarget(*operand))
    return operand;
  if (at(Increment) || at(Decrement))
    return make(Kind::PostIncrement, take() == Increment ? Plus : Minus, {operand});
  if (!isAssignment(scanner_.token()))
    return operand;
  // Only some awks take `1 + x = 2`.
  doubtIf(loosest > Level::In);
  const Token op = take();
  return make(Kind::Assign, op, {operand, expression()});
}

// primary: number | string | regex | "(" list ")" | "$" index | name [ "[" list "]" ]
//        | name "(" [ list ] ")" | builtin | getline
const Node* Parser::primary() {
  const Nesting nesting(*this);
  Node* node = nullptr;
  switch (scanner_.token()) {
  case Number:
    node = make(Kind::Number, Number);
    node->number = scanner_.number();
    break;
  case String: {
    const std::string_view quoted = scanner_.spelling();
    node = make(Kind::String, String);
    node->text =
        unescape(quoted.substr(1, quoted.size() - 2), dialect_, scanner_.line(), tree_.remarks);
    break;
  }
  case Slash:
  case SlashAssign:
    node = make(Kind::Regex, Slash);
    node->text = scanner_.rescanAsRegex();
    if (dialect_.isGawk())
      warnOfRegexEscapes(node->text, scanner_.line(), tree_.remarks);
    break;
  case LeftParen:
    take();
    if (at(RightParen))
      unexpected();
    return make(Kind::Group, LeftParen, list(RightParen));
  case Dollar:
    take();
    return make(Kind::Field, Dollar, {fieldIndex()});
  case FunctionName: {
    const std::uint32_t function = functionNamed(scanner_.spelling());
    take();
    take();
    node = make(Kind::Call, FunctionName, list(RightParen));
    node->index = function;
    return node;
  }
  case Getline:
    return getline(nullptr);
  default:
    return isBuiltin(scanner_.token()) ? builtin() : variableOrElement();
  }
  node->line = scanner_.line();
  take();
  return node;
}

// index: ( "++" | "--" ) target | ( "!" | "-" | "+" ) index | primary
const Node* Parser::fieldIndex() {
  const Nesting nesting(*this);
  if (at(Increment) || at(Decrement))
    return unary(Level::Unary);
  if (!at(Not) && !at(Minus) && !at(Plus))
    return primary();
  doubtIf(true);
  const Token op = take();
  return make(op == Not ? Kind::Not : Kind::Sign, op, {fieldIndex()});
}

const Node* Parser::variableOrElement() {
  const Node* name = arrayName();
  if (!accept(LeftBracket))
    return name;
  return make(Kind::Element, LeftBracket, {name, subscript(list(RightBracket))});
}

const Node* Parser::arrayName() {
  const std::string_view name = scanner_.spelling();
  expect(Name);
  return variable(variableNamed(name));
}

// target: "$" index | name [ "[" list "]" ]
const Node* Parser::target() { return at(Dollar) ? primary() : variableOrElement(); }

// getline: "getline" [ target ] [ "<" primary ] | expression "|" "getline" [ target ]
const Node* Parser::getline(const Node* command) {
  expect(Getline);
  const Node* into = at(Name) || at(Dollar) ? target() : nullptr;
  if (command)
    return make(Kind::Getline, Pipe, {into, command});
  if (!accept(Less))
    return make(Kind::Getline, Getline, {into, nullptr});
  const Node* file = primary();
  doubtIf(levelOfOperator() >= Level::Concatenation);
  return make(Kind::Getline, Less, {into, file});
}

// builtin: "length" | builtin-name "(" [ list ] ")"
const Node* Parser::builtin() {
  const std::string name(scanner_.spelling());
  const Token op = take();
  Nodes arguments;
  if (op != Length || at(LeftParen)) {
    expect(LeftParen);
    arguments = list(RightParen);
  }
  if (const Arity arity = arityOf(op);
      arguments.size() < arity.least || arguments.size() > arity.most)
    scanner_.fail("wrong number of arguments for " + name);

  const bool substitutes = op == Sub || op == Gsub;
  if (op == Length ? arguments.empty() : substitutes && arguments.size() == 2)
    arguments.push_back(record());
  if (op == Split && arguments.size() == 2)
    arguments.push_back(variable(FS));
  if (substitutes && !isTarget(*arguments[2]))
    scanner_.fail(name + " needs a variable to change");
  if (op == Split && !arguments[1]->is(Kind::Variable))
    scanner_.fail("split needs an array to fill");
  return make(Kind::Builtin, op, std::move(arguments));
}

// list: expression { "," expression }
Parser::Nodes Parser::list(Token closer) {
  const bool wasInPrint = std::exchange(inPrint_, false);
  Nodes nodes;
  if (closer == RightBracket || !at(closer))
    for (nodes.push_back(expression()); accept(Comma); nodes.push_back(expression()))
      skipNewlines();
  expect(closer);
  inPrint_ = wasInPrint;
  return nodes;
}

const Node* Parser::subscript(const Nodes& parts) {
  Nodes pieces;
  for (const Node* part : parts) {
    if (!pieces.empty())
      pieces.push_back(variable(SUBSEP));
    pieces.push_back(part);
  }
  if (pieces.size() == 1)
    return make(Kind::Group, LeftParen, std::move(pieces));
  return make(Kind::Concatenation, String, std::move(pieces));
}

} // namespace rc::awk
