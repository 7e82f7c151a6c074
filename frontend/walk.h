// Generic traversal, for analyses that care about a few kinds of node.
#pragma once

#include "frontend/ast.h"

#include <functional>

namespace rc::ast {

/// Calls `action` on each direct child that is not null. Redirections come before their body.
void forEachChild(const Node& node, const std::function<void(const Node&)>& action);

/// Calls `action` on the node and on all below it, parents first.
void forEachNode(const Node& node, const std::function<void(const Node&)>& action);

} // namespace rc::ast
