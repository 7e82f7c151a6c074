// `if not` tests one flag, which every `if` that runs before it overwrites.
#include "driver/check/checks.h"

#include "frontend/walk.h"

#include <unordered_map>

namespace rc::driver {
namespace {

using namespace ast;

/// Calls `action` on the nodes that run in this shell as part of `node`.
void forEachInShell(const Node& node, const std::function<void(const Node&)>& action) {
  if (node.kind < Kind::Simple || node.is<Subshell>() || node.is<Background>() ||
      node.is<Function>())
    return;
  action(node);
  if (const auto* pipeline = node.as<Pipeline>()) {
    if (pipeline->last)
      forEachInShell(*pipeline->last, action);
  } else {
    forEachChild(node, [&](const Node& child) { forEachInShell(child, action); });
  }
}

std::string_view calledName(const Node& node) {
  const auto* call = node.as<Simple>();
  const auto* name = call ? call->words.front()->as<Literal>() : nullptr;
  return name ? name->text : "";
}

/// The functions that run an `if`, themselves or through others.
std::unordered_set<std::string_view> findDisturbers(const Context& context) {
  std::unordered_map<std::string_view, std::vector<const Function*>> callers;
  std::vector<const Function*> pending;
  context.each<Function>([&](const Function& function) {
    if (function.body)
      forEachInShell(*function.body, [&](const Node& node) {
        if (node.is<If>())
          pending.push_back(&function);
        else if (std::string_view name = calledName(node); !name.empty())
          callers[name].push_back(&function);
      });
  });
  std::unordered_set<const Function*> done;
  std::unordered_set<std::string_view> names;
  while (!pending.empty()) {
    const Function* function = pending.back();
    pending.pop_back();
    if (!done.insert(function).second)
      continue;
    for (const Word* word : function->names->items)
      if (const auto* name = word->as<Literal>(); name && names.insert(name->text).second)
        pending.insert(pending.end(), callers[name->text].begin(), callers[name->text].end());
  }
  return names;
}

Range keywordOf(const Command& command) { return {command.range.begin, command.range.begin + 2}; }

/// Only at the top level may other commands stand between an `if` and its `if not`.
void checkCommandsBetween(Context& context) {
  const auto disturbers = findDisturbers(context);
  std::optional<Note> disturbance;
  for (const Command* command : context.topLevel()) {
    if (command->is<IfNot>() && disturbance)
      context
          .warn(Warning::UnreliableIfNot, keywordOf(*command),
                "'if not' answers to the last 'if' that ran, which may not be the one above")
          .note = disturbance;
    if (finalIf(command)) {
      disturbance.reset();
      continue;
    }
    forEachInShell(*command, [&](const Node& node) {
      if (node.is<If>())
        disturbance = {node.range, "this 'if' runs in between"};
      else if (disturbers.contains(calledName(node)))
        disturbance = {node.range, quote(calledName(node)) + " runs an 'if' in between"};
    });
  }
}

/// `if(a) if(b) c`, then an `if not` that is laid out as the inner one's.
void checkDangling(Context& context, const Command& previous, const IfNot& otherwise) {
  const If* outer = finalIf(&previous);
  if (!outer || !outer->body || !outer->body->is<If>())
    return;
  auto outerIndentation = indentationAt(context.text(), previous.range.begin);
  auto indentation = indentationAt(context.text(), otherwise.range.begin);
  if (indentation && (!outerIndentation || *indentation <= *outerIndentation))
    return;
  context
      .warn(Warning::UnreliableIfNot, keywordOf(otherwise),
            "this 'if not' belongs to the outer 'if'; to pair it with the inner one, put both in "
            "braces")
      .note = Note{keywordOf(*outer), "it runs when this condition is false"};
}

} // namespace

void checkIfNot(Context& context) {
  checkCommandsBetween(context);
  context.eachPair([&](const Command& previous, const Command& next) {
    if (const auto* otherwise = next.as<IfNot>())
      checkDangling(context, previous, *otherwise);
  });
}

} // namespace rc::driver
