// The parser's state. It takes what any awk takes, and remarks on what the dialect's would not.
#pragma once

#include "runtime/awk/syntax/scanner.h"
#include "runtime/awk/syntax/tree.h"

#include <initializer_list>

namespace rc::awk {

class Parser {
public:
  Parser(std::string_view source, const Dialect& dialect, Tree& tree)
      : dialect_(dialect), tree_(tree), scanner_(source, dialect, tree.remarks) {}

  void program();

private:
  using Kind = Node::Kind;
  using Nodes = std::vector<const Node*>;
  enum class Section : std::uint8_t { BeginOrEnd, Rule, Function };

  /// From the loosest.
  enum class Level : std::uint8_t {
    None,
    Conditional,
    Or,
    And,
    In,
    Match,
    Comparison,
    Pipe,
    Concatenation,
    Sum,
    Product,
    Unary,
    Power,
  };

  /// Counts one level of recursion, up to a limit.
  class Nesting {
  public:
    explicit Nesting(Parser& parser);
    Nesting(const Nesting&) = delete;
    ~Nesting() { --parser_.depth_; }

  private:
    Parser& parser_;
  };

  // parser.cpp
  void item();
  void function();
  const Node* rule();
  const Node* block();
  const Node* statement();
  const Node* ifStatement();
  const Node* forStatement();
  const Node* loopBody();
  const Node* condition();
  const Node* simpleStatement();
  const Node* jump();
  const Node* print();
  bool atEndOfStatement() const;

  // parse_expression.cpp
  const Node* expression(Level loosest = Level::Conditional);
  Level levelOfOperator() const;
  const Node* infix(const Node* left, Level level);
  const Node* unary(Level loosest);
  const Node* postfix(const Node* operand, Level loosest);
  const Node* primary();
  const Node* fieldIndex();
  const Node* variableOrElement();
  const Node* arrayName();
  const Node* target();
  const Node* getline(const Node* command);
  const Node* builtin();
  Nodes list(Token closer);
  const Node* subscript(const Nodes& parts);

  // parser_support.cpp
  Node* make(Kind kind, Token op, Nodes children);
  Node* make(Kind kind, Token op, std::initializer_list<const Node*> children = {});
  const Node* number(double value);
  const Node* variable(std::uint32_t index);
  const Node* record();
  std::uint32_t variableNamed(std::string_view name);
  std::uint32_t functionNamed(std::string_view name);
  bool at(Token token) const { return scanner_.token() == token; }
  Token take();
  bool accept(Token token);
  void expect(Token token);
  void skipNewlines();
  void doubtIf(bool condition) { tree_.remarks.doubtIf(condition); }
  [[noreturn]] void unexpected() const;

  const Dialect& dialect_;
  Tree& tree_;
  Scanner scanner_;
  /// The line of the last token taken.
  std::uint32_t line_ = 1;
  Section section_ = Section::Rule;
  /// The variables that are parameters of the function that is being parsed.
  std::uint32_t firstParameter_ = 0;
  std::uint32_t parameterCount_ = 0;
  unsigned depth_ = 0;
  unsigned loops_ = 0;
  /// Outside parentheses in a print statement, `>` and `|` redirect.
  bool inPrint_ = false;
};

} // namespace rc::awk
