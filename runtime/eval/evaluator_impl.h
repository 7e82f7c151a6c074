// The evaluator's two halves: evaluate_command.cpp and evaluate_word.cpp.
#pragma once

#include "runtime/eval/expansion.h"
#include "runtime/process/shell.h"

#include <span>

namespace rc {

class Evaluator {
public:
  Evaluator(Shell& shell, const std::shared_ptr<Tree>& tree) : shell_(shell), tree_(tree) {}

  void run(const ast::Command* command);
  Size lengthOf(const ast::Word& word) { return value(word).count; }

private:
  using Words = std::span<ast::Word* const>;
  /// Whether unquoted wildcards are marked, or are the plain characters.
  enum class Wildcards : bool { Plain, Marked };
  class Operands;

  void execute(const ast::Simple& node);
  void execute(const ast::Block& node);
  void execute(const ast::Assign& node);
  void execute(const ast::Redirect& node);
  void execute(const ast::Pipeline& node);
  void execute(const ast::AndOr& node);
  void execute(const ast::Not& node);
  void execute(const ast::Subshell& node);
  void execute(const ast::Background& node);
  void execute(const ast::If& node);
  void execute(const ast::IfNot& node);
  void execute(const ast::While& node);
  void execute(const ast::For& node);
  void execute(const ast::Switch& node);
  void execute(const ast::Match& node);
  void execute(const ast::Function& node);

  void assign(const ast::Binding& binding);
  void at(std::uint32_t line) {
    if (tree_->file)
      shell_.place = {line, *tree_->file};
  }

  List value(const ast::Word& word, Wildcards wildcards = Wildcards::Plain);
  List value(Words words, Wildcards wildcards);
  List value(const ast::Variable& node);
  /// The same, with patterns replaced by file names.
  List expand(const ast::Word& word);
  List expand(Words words);
  List subject(const ast::Word& word);
  void assignConcat(Symbol& variable, const ast::Concat& node);

  Symbol& symbol(const ast::Literal& name) {
    if (!name.binding)
      bind(name);
    return *static_cast<Symbol*>(name.binding);
  }
  void bind(const ast::Literal& name);
  Symbol& variable(const ast::Word& name, NameUse use);
  const Value* view(const ast::Word& word);

  Shell& shell_;
  const std::shared_ptr<Tree>& tree_;
};

} // namespace rc
