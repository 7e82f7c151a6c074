// Commands that look as though an `if` or a loop controlled them.
#include "driver/check/checks.h"

#include <utility>

namespace rc::driver {
namespace {

using namespace ast;

void checkPair(Context& context, const Command& previous, const Command& next) {
  const Command* guard = &previous;
  const Command* body = controlledBy(previous);
  if (!body || next.is<IfNot>())
    return;
  while (const Command* inner = controlledBy(*body))
    guard = std::exchange(body, inner);
  // Braces leave no doubt, and neither does a line that is a whole little program.
  auto outer = indentationAt(context.text(), previous.range.begin);
  if (context.at(body->range.begin) == '{' || !outer)
    return;

  auto guarded = indentationAt(context.text(), body->range.begin);
  auto following = indentationAt(context.text(), next.range.begin);
  bool sameLine = !following && !controlledBy(next);
  bool sameIndentation = guarded > outer && guarded == following;
  if (!sameLine && !sameIndentation)
    return;
  std::string keyword = guard->is<If>() ? "'if'" : guard->is<IfNot>() ? "'if not'" : "loop";
  context
      .warn(Warning::MisleadingIndentation, next.range,
            "this command is laid out as part of the " + keyword +
                ", but is outside it; use braces, or move it")
      .note = Note{body->range, "the " + keyword + " controls only this"};
}

} // namespace

void checkLayout(Context& context) {
  context.eachPair(
      [&](const Command& previous, const Command& next) { checkPair(context, previous, next); });
}

} // namespace rc::driver
