#include "driver/analysis/nodes.h"

namespace rc::driver {

using namespace ast;

Nodes::Nodes(const Script& script) {
  for (const Line& line : script.lines)
    if (line.range.begin < script.reachableEnd)
      for (const Command* command : line.commands->commands)
        topLevel_.push_back(command);
  for (const Command* command : topLevel_)
    forEachNode(*command,
                [&](const Node& node) { byKind_[static_cast<int>(node.kind)].push_back(&node); });
}

const Node* Nodes::parentOf(const Node& node) const {
  if (parents_.empty())
    for (const auto& nodes : byKind_)
      for (const Node* parent : nodes)
        forEachChild(*parent, [&](const Node& child) { parents_[&child] = parent; });
  return parents_.lookup(&node);
}

const Node* Nodes::subshellAround(const Node& node) const {
  const Node* inner = &node;
  for (const Node* outer = nullptr; (outer = parentOf(*inner)) && !outer->is<Function>();
       inner = outer) {
    bool forks = outer->is<Subshell>() || outer->is<Background>() || outer->is<Process>() ||
                 (outer->is<Capture>() && inner == outer->as<Capture>()->body) ||
                 (outer->is<Pipeline>() && inner != outer->as<Pipeline>()->last);
    if (forks)
      return inner;
  }
  return nullptr;
}

} // namespace rc::driver
