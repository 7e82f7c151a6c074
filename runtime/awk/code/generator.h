// Tree to instructions.
#pragma once

#include "runtime/awk/code/program.h"

#include <map>
#include <optional>

namespace rc::awk {

class Generator {
public:
  Generator(const Tree& tree, Program& program)
      : tree_(tree), program_(program), dialect_(program.dialect) {}

  void run();

private:
  using Kind = Node::Kind;
  using Nodes = std::span<const Node* const>;
  using Operands = std::array<std::int32_t, 4>;
  /// The branches that go to one place.
  using Label = std::vector<std::size_t>;
  /// Where the caller would like a value. It must accept it anywhere.
  using Hint = std::optional<Register>;

  /// Temporaries are used again in each statement. Those for numbers are kept apart, so that
  /// inference can tell.
  struct Pool {
    std::vector<Register> registers;
    std::size_t used = 0;
  };
  struct Loop {
    Label breaks, continues;
  };
  /// Something that can be assigned, whose subscript or index has been evaluated.
  struct Place {
    enum class Kind : std::uint8_t { Variable, FieldCount, Field, Element } kind;
    Register base = 0;
    Register key = 0;
  };

  // generator.cpp
  void placeGlobals();
  void routine(Nodes statements, const Function* function, bool isRules = false);
  void statement(const Node& node);
  void loop(const Node& node);
  void walk(const Node& node);
  void print(const Node& node, const Node* output);
  void jump(const Node& node);
  void emit(Op op, Operands operands = {});
  void branch(Op op, bool sense, Label& label, Register left = 0, Register right = 0);
  void bind(const Label& label, std::size_t target);
  void bind(const Label& label) { bind(label, program_.code.size()); }
  Register temporary(Pool& pool);
  Register constant(Value value, std::string_view text = {});
  Register constant(double number) { return constant(Value(number)); }
  Register textConstant(std::string_view text);
  /// What is asked of a pattern.
  enum class Question : std::uint8_t { Whether, Where };
  Register patternConstant(const Node& node, Question question);
  std::int32_t list(const std::vector<Register>& registers);

  // generate_expression.cpp
  Register value(const Node& node, Hint hint = {});
  Register number(const Node& node);
  void into(Register target, const Node& node);
  Register kept(Register source, bool laterHasEffect);
  std::vector<Register> values(Nodes nodes, bool mayReadLate = false);
  Register giveValue(Op op, Hint hint, Register a = 0, Register b = 0, Register c = 0);
  Register giveNumber(Op op, Hint hint, Register a = 0, Register b = 0, Register c = 0);
  Register arithmetic(Token op, Hint hint, Register left, Register right);
  Register firstNumber(const Node& node, bool laterHasEffect);
  void condition(const Node& node, bool sense, Label& label);
  void comparison(const Node& node, bool sense, Label& label);
  Register pattern(const Node& node, Question question = Question::Where);
  Register call(const Node& node, Hint hint);

  // generate_assignment.cpp
  Place place(const Node& node, bool laterHasEffect = false);
  Register load(const Place& place, Hint hint = {});
  void save(const Place& place, Register source);
  Register assign(const Node& node, bool isWanted);
  bool assignByAppending(const Node& target, const Node& source);
  Register update(const Node& node, bool isWanted);
  Place possibleTarget(const Node& node);
  Register substitute(const Node& node);
  Register getline(const Node& node);

  // generate_builtin.cpp
  Register builtin(const Node& node, Hint hint);
  Register formatArguments(const Node& node);
  Register separator(const Node& node);

  const Tree& tree_;
  Program& program_;
  const Dialect& dialect_;
  /// For each variable.
  std::vector<Register> registers_;
  std::map<std::pair<std::uint64_t, std::string>, Register> constants_;
  Pool numbers_, others_;
  std::uint32_t line_ = 0;

  bool inFunction_ = false;
  Loop* loop_ = nullptr;
  /// The walks that enclose this statement.
  unsigned walks_ = 0;
  Label nextRecord_;
};

/// Whether the value of `node` is a number, whatever the variables hold.
bool isSurelyNumber(const Node& node);

} // namespace rc::awk
