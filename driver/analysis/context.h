// What every check needs to know about a script, and where it reports.
#pragma once

#include "driver/analysis/finding.h"
#include "driver/analysis/program.h"
#include "driver/support/text.h"

#include <llvm/ADT/DenseSet.h>

#include <unordered_set>

namespace rc::driver {

class Context {
public:
  using Sequence = Nodes::Sequence;

  explicit Context(const Program& program) : program_(program), unit_(program.unit()) {}

  const Program& program() const { return program_; }
  const Script& script() const { return unit_.script(); }
  const Nodes& nodes() const { return unit_.nodes(); }
  Sequence topLevel() const { return nodes().topLevel(); }
  template <class T, class Action> void each(Action action) const { nodes().each<T>(action); }
  template <class Action> void eachPair(Action action) const { nodes().eachPair(action); }

  std::string_view text() const { return script().source.text(); }
  std::string_view text(Range range) const { return script().source.text(range); }
  char at(std::size_t offset) const { return byteAt(text(), offset); }

  /// The builtin or program that a command calls. Empty for a function or a computed name.
  std::string_view callee(const ast::Command& command) const;
  /// Calls `action` on each call of these builtins or programs, whose names a space separates.
  void eachCall(std::string_view names, llvm::function_ref<void(const ast::Simple&)> action) const;

  // In this script alone.
  const Mentions& function(std::string_view name) const {
    return unit_.mentions(Space::Function, name);
  }
  const Mentions& variable(std::string_view name) const {
    return unit_.mentions(Space::Variable, name);
  }
  const Unit::Table& functions() const { return unit_.names(Space::Function); }
  const Unit::Table& variables() const { return unit_.names(Space::Variable); }

  // In the whole program.
  bool defines(std::string_view name) const { return program_.defines(Space::Function, name); }
  bool sets(std::string_view name) const { return program_.defines(Space::Variable, name); }
  bool reads(std::string_view name) const { return program_.uses(Space::Variable, name); }
  bool runsUnseenCode() const { return program_.runsUnseenCode(); }

  /// Whether `test` holds for each word that the variable is set to. False if it is never set, or
  /// if it may get a value from elsewhere.
  bool allValues(std::string_view name, llvm::function_ref<bool(const ast::Word&)> test) const;

  /// Whether the script asks for `$#name` or matches `$name`, and so expects it to vary or be
  /// unset.
  bool tests(std::string_view name) const;
  /// Whether the word is `$status`, or a variable that only keeps a copy of it.
  bool holdsStatus(const ast::Word& word) const;

  /// Whether a program of this name is in `$PATH` or beside the script.
  bool isInstalled(std::string_view name) const;
  /// Whether there is any sign of a function or a program of this name. This is slow.
  bool mayBeCommand(std::string_view name) const;

  /// Whether flag e may be on, under which any command is a test.
  bool mayExitOnFailure() const;

  /// The result is valid until the next call.
  Finding& warn(Warning warning, Range range, std::string message);
  /// One mistake gets one warning: later checks leave a node alone that an earlier one explained.
  void explain(const ast::Node& node) { explained_.insert(&node); }
  bool isExplained(const ast::Node& node) const { return explained_.contains(&node); }
  const std::vector<Finding>& findings() const { return findings_; }
  std::vector<Finding> takeFindings() { return std::move(findings_); }

private:
  const Program& program_;
  const Unit& unit_;
  std::vector<Finding> findings_;
  llvm::DenseSet<const ast::Node*> explained_;
  mutable std::unordered_map<std::string_view, bool> tested_;
};

} // namespace rc::driver
