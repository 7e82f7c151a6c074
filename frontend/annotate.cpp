#include "frontend/annotate.h"

#include "frontend/walk.h"

namespace rc {
namespace {

using namespace ast;

/// The parser owns the tree until this pass ends; the walkers just give read-only views of it.
template <class T> T& edit(const T& node) { return const_cast<T&>(node); }

/// The simple command that a subshell with this body ends with, if nothing can come after it.
const Simple* lastAct(const Command* body) {
  while (body && !body->is<Simple>()) {
    if (const auto* block = body->as<Block>())
      body = block->commands.empty() ? nullptr : block->commands.back();
    else if (const auto* chain = body->as<AndOr>())
      body = chain->links.back().command;
    else if (const auto* redirect = body->as<Redirect>())
      body = redirect->body;
    else if (const auto* otherwise = body->as<IfNot>())
      body = otherwise->body;
    else
      body = nullptr;
  }
  return body ? body->as<Simple>() : nullptr;
}

void markLastAct(const Command* body) {
  if (const Simple* simple = lastAct(body))
    edit(*simple).last = true;
}

/// `$apid` is the command's own process, whatever is assigned for it and whatever flag e says.
void markJob(const Command* body) {
  while (body && (body->is<Assign>() || body->is<Redirect>()))
    body = body->is<Assign>() ? body->as<Assign>()->body : body->as<Redirect>()->body;
  if (const Simple* simple = lastAct(body)) {
    edit(*simple).last = true;
    edit(*simple).checked = false;
  }
}

const Literal* consumerOf(const Pipeline& pipeline) {
  for (const Pipeline::Stage& stage : pipeline.stages)
    if (stage.output != 1 || stage.input != 0)
      return nullptr;
  const Command* last = pipeline.last;
  if (const auto* redirect = last ? last->as<Redirect>() : nullptr) {
    for (const Redirection& redirection : redirect->redirections)
      if (redirection.file && redirection.file->opensPipes)
        return nullptr;
    last = redirect->body;
  }
  const auto* simple = last ? last->as<Simple>() : nullptr;
  return simple && !simple->opensDescriptors ? simple->constantName() : nullptr;
}

/// Flag e spares conditions, all but the last command of `&&` and `||`, and backquotes.
bool isSpared(const Node& parent, const Node& child) {
  switch (parent.kind) {
  case Kind::If:
    return &child == parent.as<If>()->condition;
  case Kind::While:
    return &child == parent.as<While>()->condition;
  case Kind::AndOr:
    return &child != parent.as<AndOr>()->links.back().command;
  case Kind::Capture:
    return &child == parent.as<Capture>()->body;
  default:
    return false;
  }
}

/// `frame` is the innermost function body or top-level line.
void annotate(const Node& node, bool checked, const Command& frame) {
  if (node.kind < Kind::Simple) {
    const auto& word = static_cast<const Word&>(node);
    if (!word.captures && !word.opensPipes)
      return;
  } else {
    edit(static_cast<const Command&>(node)).checked = checked;
    edit(static_cast<const Command&>(node)).opensDescriptors = node.is<Redirect>();
  }
  forEachChild(node, [&, checked](const Node& child) {
    if (node.kind >= Kind::Simple && child.kind < Kind::Simple &&
        static_cast<const Word&>(child).opensPipes) {
      // The name in `x=<{cmd}` is for later commands to open.
      const auto* assign = node.as<Assign>();
      edit(assign && !assign->body ? frame : static_cast<const Command&>(node)).opensDescriptors =
          true;
    }
    const auto* body = node.is<Function>() ? child.as<Block>() : nullptr;
    // A child rc reads a function anew, so it is the `fn` that is spared, and not the body.
    annotate(child, body || (checked && !isSpared(node, child)), body ? *body : frame);
  });

  if (const auto* capture = node.as<Capture>()) {
    markLastAct(capture->body);
  } else if (const auto* process = node.as<Process>()) {
    markLastAct(process->body);
  } else if (const auto* subshell = node.as<Subshell>()) {
    markLastAct(subshell->body);
  } else if (const auto* background = node.as<Background>()) {
    markJob(background->body);
  } else if (const auto* pipeline = node.as<Pipeline>()) {
    for (const Pipeline::Stage& stage : pipeline->stages)
      markLastAct(stage.command);
    edit(*pipeline).consumer = consumerOf(*pipeline);
  }
}

} // namespace

void annotate(ast::Block& line) { annotate(line, true, line); }

} // namespace rc
