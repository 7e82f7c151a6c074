// Programs and statements.
#include "runtime/awk/syntax/parser.h"

#include "runtime/awk/syntax/parser_impl.h"

namespace rc::awk {
namespace {

using enum Token;

constexpr char specialNames[specialCount][9] = {
    "NF",      "NR",   "FNR",    "FS",      "OFS",      "RS",   "ORS",  "SUBSEP",
    "CONVFMT", "OFMT", "RSTART", "RLENGTH", "FILENAME", "ARGC", "ARGV", "ENVIRON"};

} // namespace

Tree parse(std::string_view source, const Dialect& dialect) {
  Tree tree;
  for (const char* name : specialNames)
    tree.variables.push_back({name, Variable::Shape::Scalar});
  tree.variables[ARGV].shape = tree.variables[ENVIRON].shape = Variable::Shape::Array;
  Parser(source, dialect, tree).program();
  return tree;
}

// program: { item [ ";" ] }
void Parser::program() {
  take();
  for (skipNewlines(); !at(EndOfText); skipNewlines()) {
    if (accept(Semicolon)) {
      doubtIf(!dialect_.isPlan9());
      continue;
    }
    item();
    accept(Semicolon);
  }
}

// item: function | "BEGIN" block | "END" block | rule
void Parser::item() {
  if (accept(Token::Function)) {
    function();
  } else if (at(Begin) || at(End)) {
    section_ = Section::BeginOrEnd;
    Nodes& actions = take() == Begin ? tree_.begin : tree_.end;
    actions.push_back(block());
  } else {
    section_ = Section::Rule;
    tree_.rules.push_back(rule());
  }
}

// function: "function" name "(" [ name { "," name } ] ")" block
void Parser::function() {
  if (!at(Name) && !at(FunctionName))
    unexpected();
  const std::string_view name = scanner_.spelling();
  const std::uint32_t index = functionNamed(name);
  if (tree_.functions[index].body)
    scanner_.fail("function " + std::string(name) + " is defined twice");
  take();
  expect(LeftParen);
  firstParameter_ = tree_.variables.size();
  while (!accept(RightParen)) {
    if (parameterCount_ > 0) {
      expect(Comma);
      skipNewlines();
    }
    const std::string_view parameter = scanner_.spelling();
    for (std::uint32_t other = 0; other < tree_.variables.size(); ++other)
      if ((other < specialCount || other >= firstParameter_) &&
          tree_.variables[other].name == parameter)
        scanner_.fail(std::string(parameter) + " can't be a parameter here");
    expect(Name);
    tree_.variables.push_back({.name = parameter, .isParameter = true});
    ++parameterCount_;
  }
  skipNewlines();
  section_ = Section::Function;
  const Node* body = block();
  tree_.functions[index] = {name, body, firstParameter_, parameterCount_};
  parameterCount_ = 0;
}

// rule: block | expression [ "," expression ] [ block ]
const Node* Parser::rule() {
  if (at(LeftBrace))
    return block();
  const Node* first = expression();
  const Node* last = nullptr;
  if (accept(Comma)) {
    skipNewlines();
    last = expression();
  }
  if (!at(LeftBrace) && !at(Newline) && !at(Semicolon) && !at(EndOfText))
    unexpected();
  const Node* action = at(LeftBrace) ? block() : make(Kind::Print, Print, {record()});
  if (!last)
    return make(Kind::If, If, {first, action, nullptr});

  // A range is `if (within || first) { within = !last; action }`.
  tree_.variables.emplace_back();
  const Node* within = variable(tree_.variables.size() - 1);
  const Node* update = make(Kind::Assign, Assign, {within, make(Kind::Not, Not, {last})});
  return make(
      Kind::If, If,
      {make(Kind::Or, Or, {within, first}), make(Kind::Block, If, {update, action}), nullptr});
}

// block: "{" { statement } "}"
const Node* Parser::block() {
  expect(LeftBrace);
  Nodes statements;
  for (skipNewlines(); !accept(RightBrace); skipNewlines())
    if (!accept(Semicolon))
      statements.push_back(statement());
  return make(Kind::Block, LeftBrace, std::move(statements));
}

// statement: block | ";" | if | for | "while" condition statement
//          | ( "do" statement "while" condition | jump | simple ) terminator
const Node* Parser::statement() {
  const Nesting nesting(*this);
  skipNewlines();
  if (at(LeftBrace))
    return block();
  if (accept(Semicolon))
    return make(Kind::Block, Semicolon);
  if (accept(If))
    return ifStatement();
  if (accept(For))
    return forStatement();
  if (accept(While))
    return make(Kind::While, While, {condition(), loopBody(), nullptr});

  const Node* node = nullptr;
  if (accept(Do)) {
    const Node* body = loopBody();
    skipNewlines();
    expect(While);
    node = make(Kind::Do, Do, {condition(), body, nullptr});
  } else {
    node = scanner_.token() >= Break && scanner_.token() <= Return ? jump() : simpleStatement();
  }
  if (!at(RightBrace) && !accept(Semicolon))
    expect(Newline);
  return node;
}

// if: "if" condition statement [ "else" statement ]
const Node* Parser::ifStatement() {
  const Node* test = condition();
  const Node* then = statement();
  skipNewlines();
  return make(Kind::If, If, {test, then, accept(Else) ? statement() : nullptr});
}

// for: "for" "(" ( name "in" name | [ simple ] ";" [ expression ] ";" [ simple ] ) ")" statement
const Node* Parser::forStatement() {
  expect(LeftParen);
  const Node* start = at(Semicolon) ? make(Kind::Block, For) : simpleStatement();
  if (start->is(Kind::In) && (*start)[1].is(Kind::Variable) && accept(RightParen))
    return make(Kind::ForIn, For, {&(*start)[0], &(*start)[1], loopBody()});
  const auto separator = [&] {
    expect(Semicolon);
    doubtIf(dialect_.isMawk() && at(Newline));
    skipNewlines();
  };
  separator();
  const Node* test = at(Semicolon) ? nullptr : expression();
  separator();
  const Node* step = at(RightParen) ? nullptr : simpleStatement();
  expect(RightParen);
  return make(Kind::Block, For, {start, make(Kind::While, For, {test, loopBody(), step})});
}

const Node* Parser::loopBody() {
  ++loops_;
  const Node* body = statement();
  --loops_;
  return body;
}

// condition: "(" expression ")"
const Node* Parser::condition() {
  expect(LeftParen);
  const Node* test = expression();
  expect(RightParen);
  return test;
}

bool Parser::atEndOfStatement() const { return at(Semicolon) || at(Newline) || at(RightBrace); }

// jump: "break" | "continue" | "next" | "nextfile" | ( "exit" | "return" ) [ expression ]
const Node* Parser::jump() {
  const bool isNext = at(Next) || at(NextFile);
  if (isNext       ? section_ == Section::BeginOrEnd
      : at(Return) ? section_ != Section::Function
                   : !at(Exit) && loops_ == 0)
    scanner_.fail(std::string(scanner_.spelling()) + " can't be used here");
  doubtIf(isNext && section_ == Section::Function && !dialect_.isGawk());
  const Token op = take();
  const bool hasValue = (op == Exit || op == Return) && !atEndOfStatement();
  return make(Kind::Jump, op, {hasValue ? expression() : nullptr});
}

// simple: print | "delete" name [ "[" list "]" ] | expression
const Node* Parser::simpleStatement() {
  if (at(Print) || at(Printf))
    return print();
  if (!accept(Delete))
    return expression();
  return make(Kind::Delete, Delete,
              {arrayName(), accept(LeftBracket) ? subscript(list(RightBracket)) : nullptr});
}

// print: ( "print" | "printf" ) [ list | "(" list ")" ] [ ( ">" | ">>" | "|" ) concatenation ]
const Node* Parser::print() {
  const Token op = take();
  const auto atRedirection = [&] { return at(Greater) || at(Append) || at(Pipe); };
  Nodes values;
  inPrint_ = true;
  if (!atEndOfStatement() && !atRedirection() && !at(RightParen))
    for (values.push_back(expression()); accept(Comma); values.push_back(expression()))
      skipNewlines();
  if (values.size() == 1 && values[0]->is(Kind::Group))
    values = Nodes(values[0]->children);
  if (values.empty() && op == Printf)
    unexpected();
  if (values.empty())
    values.push_back(record());

  const Node* node = make(Kind::Print, op, std::move(values));
  if (atRedirection()) {
    const Token redirection = take();
    const Node* destination = expression(Level::Concatenation);
    doubtIf(dialect_.isPlan9() && destination->is(Kind::Concatenation));
    node = make(Kind::Output, redirection, {node, destination});
  }
  inPrint_ = false;
  return node;
}

} // namespace rc::awk
