// Lowers into one function. Its parts are in lower.cpp, lower_command.cpp and lower_word.cpp, and
// mirror the runtime's evaluator.
#pragma once

#include "lower/build/lower.h"

#include <span>

namespace rc {

class Lowerer {
public:
  using Fill = llvm::function_ref<void(Lowerer&)>;

  /// Adds a function to the module and has `fill` lower into it. Returns its code.
  static ir::Operand addFunction(ir::Module& module, const LowerOptions& options,
                                 ir::Function prototype, Fill fill);

  void script(const Script& script);
  void setUp(llvm::ArrayRef<LowerInput> inputs);

private:
  using Op = ir::Op;
  using Operand = ir::Operand;
  using Words = std::span<ast::Word* const>;
  enum class Wildcards : bool { Plain, Marked };

  Lowerer(ir::Module& module, const LowerOptions& options, ir::Function& function)
      : module_(module), options_(options), builder_(module, function, function.body) {}

  // Functions and their size: lower.cpp
  Operand outline(Fill fill);
  Operand outline(const ast::Command* body);
  void inPieces(std::size_t count, llvm::function_ref<void(Lowerer&, std::size_t)> lowerItem);
  bool shouldOutline(const ast::Command& command) const;
  void at(std::uint32_t line);
  Operand placeOf(std::uint32_t line) const;
  /// `at`, and a word to the observers if there are any.
  void reach(const ast::Command& command);

  // Commands: lower_command.cpp
  void command(const ast::Command* command);
  void commandHere(const ast::Command& command);
  void scope(llvm::function_ref<void()> fill);
  void when(Operand condition, const ast::Command* body);
  void loop(llvm::function_ref<Operand()> test, const ast::Command* body);
  void redirection(const ast::Redirection& redirection);
  Operand matches(Operand subject, Operand patterns, bool wild);
  void lower(const ast::Simple& node);
  void lower(const ast::Block& node);
  void lower(const ast::Assign& node);
  void lower(const ast::Redirect& node);
  void lower(const ast::Pipeline& node);
  void lower(const ast::AndOr& node);
  void lower(const ast::Not& node);
  void lower(const ast::Subshell& node);
  void lower(const ast::Background& node);
  void lower(const ast::If& node);
  void lower(const ast::IfNot& node);
  void lower(const ast::While& node);
  void lower(const ast::For& node);
  void lower(const ast::Switch& node);
  void lower(const ast::Match& node);
  void lower(const ast::Function& node);

  // Words: lower_word.cpp
  Operand value(const ast::Word& word, Wildcards wildcards = Wildcards::Plain);
  Operand value(Words words, Wildcards wildcards);
  Operand concat(const ast::Concat& node, Wildcards wildcards);
  Operand variable(const ast::Variable& node);
  /// The same, with patterns replaced by file names.
  Operand expand(const ast::Word& word);
  Operand expand(Words words);
  Operand name(const ast::Word& word, NameUse use);
  Operand variableNamed(std::string_view name);

  Operand emit(Op op, llvm::ArrayRef<Operand> operands = {}) { return builder_.emit(op, operands); }
  /// For an instruction that `rcc check` may have to point at.
  Operand emitFor(const ast::Word& word, Op op, llvm::ArrayRef<Operand> operands);

  ir::Module& module_;
  const LowerOptions& options_;
  ir::Builder builder_;
  int nesting_ = 0;
  int loops_ = 0;
};

} // namespace rc
