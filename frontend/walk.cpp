#include "frontend/walk.h"

namespace rc::ast {
namespace {

struct Children {
  const std::function<void(const Node&)>& action;

  template <class... Nodes> void each(const Nodes*... children) const {
    ((children ? action(*children) : void()), ...);
  }
  template <class T> void all(const Vector<T*>& children) const {
    for (const T* child : children)
      each(child);
  }

  void operator()(const Literal&) const {}
  void operator()(const Variable& node) const { each(node.name, node.subscripts); }
  void operator()(const List& node) const { all(node.items); }
  void operator()(const Concat& node) const { all(node.parts); }
  void operator()(const Capture& node) const { each(node.separators, node.body); }
  void operator()(const Process& node) const { each(node.body); }

  void operator()(const Simple& node) const { all(node.words); }
  void operator()(const Block& node) const { all(node.commands); }
  void operator()(const Not& node) const { each(node.body); }
  void operator()(const Subshell& node) const { each(node.body); }
  void operator()(const Background& node) const { each(node.body); }
  void operator()(const If& node) const { each(node.condition, node.body); }
  void operator()(const IfNot& node) const { each(node.body); }
  void operator()(const While& node) const { each(node.condition, node.body); }
  void operator()(const For& node) const { each(node.name, node.words, node.body); }
  void operator()(const Match& node) const { each(node.subject, node.patterns); }
  void operator()(const Function& node) const { each(node.names, node.body); }
  void operator()(const Assign& node) const {
    for (const Binding& binding : node.bindings)
      each(binding.name, binding.value);
    each(node.body);
  }
  void operator()(const Redirect& node) const {
    for (const Redirection& redirection : node.redirections)
      each(redirection.target());
    each(node.body);
  }
  void operator()(const Pipeline& node) const {
    for (const Pipeline::Stage& stage : node.stages)
      each(stage.command);
    each(node.last);
  }
  void operator()(const AndOr& node) const {
    each(node.first);
    for (const AndOr::Link& link : node.links)
      each(link.command);
  }
  void operator()(const Switch& node) const {
    each(node.subject);
    for (const Switch::Case& arm : node.cases)
      each(arm.patterns, arm.body);
  }
};

} // namespace

void forEachChild(const Node& node, const std::function<void(const Node&)>& action) {
  if (node.kind < Kind::Simple)
    visit(static_cast<const Word&>(node), Children{action});
  else if (const auto* error = node.as<Error>())
    Children{action}.all(error->parts);
  else
    visit(static_cast<const Command&>(node), Children{action});
}

void forEachNode(const Node& node, const std::function<void(const Node&)>& action) {
  action(node);
  forEachChild(node, [&](const Node& child) { forEachNode(child, action); });
}

} // namespace rc::ast
