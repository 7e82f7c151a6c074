#include "frontend/sensitive_words.h"

#include "frontend/printer.h"
#include "frontend/walk.h"

namespace rc {
namespace {

using namespace ast;

bool isWord(const Node& node) { return node.kind < Kind::Simple; }

/// `. $file`, which is an error if there is none.
bool needsItsArgument(const Simple& call) {
  const Literal* name = call.constantName();
  return name && call.words.size() == 2 &&
         (name->text == "." || name->text == "eval" || name->text == "exec" ||
          name->text == "whatis");
}

bool hangsOnLength(const Node& child, const Node& parent, bool parentDoes) {
  if (const auto* simple = parent.as<Simple>())
    return &child == simple->words.front() || needsItsArgument(*simple);
  if (const auto* variable = parent.as<Variable>())
    return &child == variable->name;
  if (const auto* loop = parent.as<For>())
    return &child == loop->name;
  if (const auto* assign = parent.as<Assign>()) {
    for (const Binding& binding : assign->bindings)
      if (&child == binding.name)
        return true;
    return false;
  }
  return parent.is<Concat>() || parent.is<Redirect>() || (parent.is<List>() && parentDoes);
}

void collect(const Node& node, bool isSensitive, std::string& text) {
  forEachChild(node, [&](const Node& child) {
    const auto* variable = child.as<Variable>();
    const bool isInHereDocument = variable && variable->form == Variable::Form::Interpolated;
    if (isWord(child) && !isInHereDocument)
      collect(child, hangsOnLength(child, node, isSensitive), text);
  });
  if (const auto* variable = node.as<Variable>(); isSensitive && variable &&
                                                  variable->form == Variable::Form::Value &&
                                                  !variable->captures && !variable->opensPipes)
    (text += ' ') += print(*variable);
}

} // namespace

std::string lengthSensitiveWords(const ast::Command& command) {
  std::string text;
  collect(command, false, text);
  return text;
}

} // namespace rc
