// Taking tokens, making nodes and looking up names.
#include "runtime/awk/syntax/parser_impl.h"

#include <algorithm>

namespace rc::awk {
namespace {

/// Together these bound the stack that parsing and every walk of a tree need.
constexpr unsigned deepestNesting = 1000;
constexpr unsigned tallestTree = 2000;

} // namespace

Parser::Nesting::Nesting(Parser& parser) : parser_(parser) {
  if (++parser.depth_ > deepestNesting)
    parser.scanner_.fail("program is nested too deeply");
}

Node* Parser::make(Kind kind, Token op, Nodes children) {
  Node& node = tree_.nodes.emplace_front(Node{.kind = kind, .op = op, .line = line_});
  node.hasEffect = kind == Kind::Assign || kind == Kind::PostIncrement || kind == Kind::Call ||
                   kind == Kind::Getline || op == Token::Sub || op == Token::Gsub ||
                   op == Token::Split || op == Token::Match || op == Token::System ||
                   op == Token::Close || op == Token::Fflush;
  for (const Node* child : children) {
    if (!child)
      continue;
    node.hasEffect |= child->hasEffect;
    node.height = std::max<std::uint16_t>(node.height, child->height + 1);
  }
  if (node.height > tallestTree)
    scanner_.fail("program is nested too deeply");
  node.children = std::move(children);
  return &node;
}

Node* Parser::make(Kind kind, Token op, std::initializer_list<const Node*> children) {
  return make(kind, op, Nodes(children));
}

const Node* Parser::number(double value) {
  Node* node = make(Kind::Number, Token::Number);
  node->number = value;
  return node;
}

const Node* Parser::variable(std::uint32_t index) {
  Node* node = make(Kind::Variable, Token::Name);
  node->index = index;
  tree_.variables[index].isMentioned = true;
  return node;
}

const Node* Parser::record() { return make(Kind::Field, Token::Dollar, {number(0)}); }

std::uint32_t Parser::variableNamed(std::string_view name) {
  std::vector<Variable>& variables = tree_.variables;
  for (std::uint32_t index = 0; index < parameterCount_; ++index)
    if (variables[firstParameter_ + index].name == name)
      return firstParameter_ + index;
  for (std::uint32_t index = 0; index < variables.size(); ++index)
    if (!variables[index].isParameter && variables[index].name == name)
      return index;
  variables.push_back({name});
  return variables.size() - 1;
}

std::uint32_t Parser::functionNamed(std::string_view name) {
  std::vector<Function>& functions = tree_.functions;
  const std::size_t index = std::ranges::find(functions, name, &Function::name) - functions.begin();
  if (index == functions.size())
    functions.push_back({name});
  return index;
}

Token Parser::take() {
  const Token token = scanner_.token();
  line_ = scanner_.line();
  scanner_.advance();
  return token;
}

bool Parser::accept(Token token) {
  if (!at(token))
    return false;
  take();
  return true;
}

void Parser::expect(Token token) {
  if (!accept(token))
    unexpected();
}

void Parser::skipNewlines() {
  while (at(Token::Newline))
    scanner_.advance();
}

void Parser::unexpected() const {
  const std::string_view what = at(Token::EndOfText) ? "the end of the program"
                                : at(Token::Newline) ? "the end of the line"
                                                     : scanner_.spelling();
  scanner_.fail("syntax error at " + std::string(what));
}

} // namespace rc::awk
