// What every check needs to know about a script, gathered in one walk.
#pragma once

#include "driver/analysis/finding.h"
#include "driver/support/text.h"
#include "frontend/script.h"

#include <span>
#include <unordered_set>

namespace rc::driver {

/// The text of a word that is made of literals only.
std::optional<std::string> constantText(const ast::Word& word);

/// Null unless the word is one unquoted literal.
const ast::Literal* bareLiteral(const ast::Word& word);

/// The `if` that a command is, or that its chain of `if not` ends in. Otherwise null.
const ast::If* finalIf(const ast::Command* command);

class Context {
public:
  using Sequence = std::span<const ast::Command* const>;

  /// Sees nothing after the line of a top-level `exit`, which may be data.
  explicit Context(const Script& script);

  /// Calls `action` on each node of type T, outer ones first.
  template <class T, class Action> void each(Action action) const {
    for (const ast::Node* node : nodes_[static_cast<int>(T::staticKind)])
      action(static_cast<const T&>(*node));
  }

  /// Calls `action` on each two commands that follow one another.
  template <class Action> void eachPair(Action action) const {
    auto pairs = [&](Sequence commands) {
      for (std::size_t i = 1; i < commands.size(); ++i)
        action(*commands[i - 1], *commands[i]);
    };
    pairs(topLevel_);
    each<ast::Block>([&](const ast::Block& block) { pairs(block.commands); });
  }

  const Script& script() const { return script_; }
  Sequence topLevel() const { return topLevel_; }
  std::string_view text() const { return script_.source.text(); }
  std::string_view text(Range range) const { return script_.source.text(range); }
  char at(std::size_t offset) const { return byteAt(text(), offset); }

  /// The builtin or program that a command calls. Empty for a function or a computed name.
  std::string_view callee(const ast::Command& command) const;

  bool defines(std::string_view function) const { return functions_.contains(function); }
  bool sets(std::string_view variable) const { return set_.contains(variable); }
  bool reads(std::string_view variable) const { return read_.contains(variable); }
  /// Through `.` or `eval`, which can set any variable.
  bool runsUnseenCode() const { return runsUnseenCode_; }

  /// The result is valid until the next call.
  Finding& warn(Warning warning, Range range, std::string message);
  const std::vector<Finding>& findings() const { return findings_; }
  std::vector<Finding> takeFindings() { return std::move(findings_); }

private:
  using Names = std::unordered_set<std::string_view>;
  static void insert(Names& names, const ast::Word& word);

  const Script& script_;
  std::vector<const ast::Command*> topLevel_;
#define RC_ONE(Name) 1,
  std::vector<const ast::Node*>
      nodes_[std::initializer_list<int>{RC_WORD_KINDS(RC_ONE) RC_COMMAND_KINDS(RC_ONE)}.size()];
#undef RC_ONE
  Names functions_;
  Names set_;
  Names read_;
  bool runsUnseenCode_ = false;
  std::vector<Finding> findings_;
};

} // namespace rc::driver
