// The nodes of a script by kind, gathered in one walk.
#pragma once

#include "driver/analysis/syntax.h"
#include "frontend/script.h"

#include <llvm/ADT/DenseMap.h>

namespace rc::driver {

class Nodes {
public:
  using Sequence = std::span<const ast::Command* const>;

  /// Sees no line with a syntax error, and nothing after the line of a top-level `exit`, which may
  /// be data.
  explicit Nodes(const Script& script);

  /// Calls `action` on each node of type T, outer ones first.
  template <class T, class Action> void each(Action action) const {
    for (const ast::Node* node : byKind_[static_cast<int>(T::staticKind)])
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

  Sequence topLevel() const { return topLevel_; }

  /// Null for a top-level command.
  const ast::Node* parentOf(const ast::Node& node) const;

  /// The nearest node of type T above this one, or null.
  template <class T> const T* enclosing(const ast::Node& node) const {
    const ast::Node* above = parentOf(node);
    while (above && !above->is<T>())
      above = parentOf(*above);
    return above ? above->as<T>() : nullptr;
  }

  /// The body of the nearest subshell that the node is in, or null. Each stage of a pipeline but
  /// the last is one. The search ends at a function, which runs wherever it is called.
  const ast::Node* subshellAround(const ast::Node& node) const;

private:
  std::vector<const ast::Command*> topLevel_;
  std::vector<const ast::Node*> byKind_[static_cast<int>(ast::Kind::Error)];
  /// Filled when it is first needed.
  mutable llvm::DenseMap<const ast::Node*, const ast::Node*> parents_;
};

} // namespace rc::driver
