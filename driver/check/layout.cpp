// Commands that look as though an `if`, a loop or a `fn` controlled them.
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

/// `fn name` with its brace on the next line, and `if(a); command`
void checkDetachedBody(Context& context, const Command& previous, const Command& next) {
  if (const auto* function = previous.as<Function>()) {
    const auto& names = function->names->items;
    if (!function->body && next.is<Block>() && !names.empty() &&
        !context.defines(bareText(*names[0])))
      context
          .warn(Warning::DetachedBody, {previous.range.begin, names.back()->range.end},
                "without a '{' on this line, 'fn' removes the function, and the braces below run "
                "at once")
          .note = Note{{next.range.begin, next.range.begin + 1}, "move this up"};
    return;
  }
  if (!(previous.is<If>() || previous.is<While>() || previous.is<For>()) ||
      controlledBy(previous) || next.is<IfNot>() ||
      (simpleIn(&next) && context.isExplained(*simpleIn(&next))))
    return;
  // `while(command);` is a whole loop, unless what follows is laid out as its body.
  auto own = indentationAt(context.text(), previous.range.begin);
  auto following = indentationAt(context.text(), next.range.begin);
  if (next.is<Block>() || (own && following > own) || (!following && !previous.is<While>()))
    context.warn(Warning::DetachedBody, previous.range,
                 "the ';' after this is its whole body, so the next command always runs");
}

/// `a || echo failed; exit` and `a || echo failed && exit` exit whatever `a` does.
void checkExitAfterMessage(Context& context, const AndOr& chain, const Command* next) {
  auto calls = [&](const Command* command, std::string_view name) {
    return simpleIn(command) && context.callee(*simpleIn(command)) == name;
  };
  const std::size_t count = chain.links.size();
  const bool isLinked =
      !next && count > 1 && chain.links.back().onSuccess && !chain.links[count - 2].onSuccess;
  const bool isOnSameLine = next && indentationAt(context.text(), chain.range.begin) &&
                            !indentationAt(context.text(), next->range.begin);
  const Command* exit = isLinked ? chain.links.back().command : next;
  if ((isLinked || isOnSameLine) && calls(chain.links[count - 1 - isLinked].command, "echo") &&
      calls(exit, "exit"))
    context.warn(Warning::MisleadingIndentation, exit->range,
                 "this runs whether or not the message is printed; put the two in braces");
}

} // namespace

void checkLayout(Context& context) {
  context.eachPair([&](const Command& previous, const Command& next) {
    checkPair(context, previous, next);
    checkDetachedBody(context, previous, next);
    if (const auto* chain = previous.as<AndOr>())
      checkExitAfterMessage(context, *chain, &next);
  });
  context.each<AndOr>([&](const AndOr& chain) { checkExitAfterMessage(context, chain, nullptr); });
}

} // namespace rc::driver
