// From the IR to statements. The parts are in translate_word.cpp, translate_command.cpp and
// translate_control.cpp, and undo what lower/build did to each construct.
#pragma once

#include "lower/emit/cpp/comments.h"
#include "lower/emit/cpp/expression.h"
#include "lower/emit/cpp/names.h"
#include "lower/emit/cpp/statement.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/MapVector.h>

namespace rc::cpp {

/// What the functions of one file share.
struct Unit {
  Unit(const ir::Module& module, const EmitOptions& options, bool keepsIfNot);

  /// Adds the C++ function for a script or an rc function.
  void define(std::size_t function, std::string comments);
  void addFunction(const std::string& name, const std::string& parameters, const std::string& body,
                   const std::string& preamble);
  /// Whether flag e may test any command of the code.
  bool isChecked(const ir::Region& region);

  const ir::Module& module;
  /// A debugger needs lines that are rc's, so the code tells the runtime where it is.
  const bool forDebugger;
  /// Each `if` records its answer, since some `if not` cannot be an `else`.
  const bool keepsIfNot;
  bool needsIfNot = false;

  Names globals;
  llvm::MapVector<llvm::StringRef, std::string> variables;
  /// By index into the module's functions.
  std::vector<std::string> functionNames;
  std::vector<Comments> comments;

  /// Drafts of whole functions, each after those that it refers to.
  std::vector<std::string> definitions;
  /// The text for `whatis`, by function.
  std::vector<std::pair<std::size_t, ir::Operand>> sources;

private:
  void nameVariables();
  std::string debuggerDeclaration(const std::string& name, llvm::StringRef original);

  llvm::DenseMap<std::int64_t, bool> checked_;
  llvm::StringMap<unsigned> symbols_;
};

/// What a region inherits from those around it.
struct Context {
  /// Of the C++ function.
  std::string name;
  Names* locals;
  Where where;
  /// The runtime spares these commands from flag e, whichever member runs them.
  bool spared = false;
  unsigned blocks = 0;
  unsigned lambdas = 0;
};

/// Translates one region.
class Translator {
public:
  Translator(Unit& unit, Context context) : unit_(unit), context_(std::move(context)) {}

  /// The body of a function.
  Lines body(const ir::Function& function);

private:
  using Op = ir::Op;
  using Operand = ir::Operand;
  using Instruction = ir::Instruction;

  /// The instructions of a region, with those of its outlined pieces in place.
  struct Item {
    const ir::Function* function;
    const Instruction* instruction;
  };
  /// A Bool of the IR.
  struct Condition {
    /// The command whose status it is, if it can be written as a test.
    std::optional<Statement> command;
    Test test;
    bool negated = false;
    bool isIfNot = false;
  };

  // Regions: translate_control.cpp
  void flatten(const ir::Function& function, const ir::Region& region);
  void translate();
  Statements finish();
  const Instruction* upcoming(Op op) const;
  bool skip(Op op);
  Context deeper() const;
  Statements nested(const ir::Function& function, const ir::Region& region, Context context);
  Lines lines(const Statements& statements);
  std::string leading(const Statements& statements);
  std::string outline(const std::string& code, llvm::StringRef subject);
  Statement& add(Statement statement);
  Statement& addExpression(const std::string& text);
  std::string located(const std::string& expression) const;

  Condition lastStatus();
  Statement startWith(Condition& condition);
  void conditional(const Instruction& instruction);
  void link(Condition condition, Statements body);
  void ifNot(Statements body);
  void whileLoop(const Instruction& instruction);
  void forLoop(const Instruction& loop);
  void switchOn(const Instruction& instruction);

  // Commands: translate_command.cpp
  void command(const Instruction& instruction);
  void readLine(const Instruction& instruction);
  void run(const Expression& words, long flags);
  void assign(const Instruction& instruction);
  void setStatus(const Instruction& instruction);
  void match(const Instruction& instruction);
  void define(const Instruction& instruction);
  void step(const std::string& call);
  void redirect(const Instruction& instruction);
  void scope(const ir::Region& region);
  void pipeline(const ir::Region& region);
  void subshell(const Instruction& instruction);
  Statement& addStatus(const std::string& text);
  Context inLambda(bool spared) const;
  std::string hiddenIfOnLine(std::string lambda, const ir::Region& body, std::uint32_t line) const;
  std::string lambda(Operand code, bool spared);
  std::string lambda(const Statements& statements);

  // Words: translate_word.cpp
  /// False if the instruction makes no list and no name.
  bool word(const Instruction& instruction);
  void concatenate(const Instruction& instruction);
  void glob(const Instruction& instruction);
  void substitute(const Instruction& instruction);
  Expression take(Operand operand);
  std::vector<Expression> takeAll(const Instruction& instruction);
  Expression member(const Expression& object, const std::string& access);
  void give(const Instruction& instruction, Expression value, unsigned ownEffects = 0);
  void hoist(Expression& value);
  std::string firstCommandOf(Operand code) const;

  Unit& unit_;
  Context context_;
  std::vector<Item> items_;
  std::size_t next_ = 0;
  const ir::Function* function_ = nullptr;

  Statements statements_;
  /// For the next statement.
  std::string comments_;
  std::string before_;
  /// The temporaries that are yet to be used, in the order of their evaluation. No two conflict.
  std::vector<std::pair<Operand, Expression>> values_;
  Condition condition_;
};

} // namespace rc::cpp
