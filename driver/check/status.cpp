// `$status` read after a `~` or an `echo` has replaced the value that the author wanted.
#include "driver/check/checks.h"

#include "frontend/walk.h"

namespace rc::driver {
namespace {

using namespace ast;

/// Where the value of `$status` comes from.
struct Origin {
  /// Null for any command but `~`.
  const Match* match = nullptr;
  /// Reading a match's result is fair, unless the match was itself a test of `$status`...
  bool testedStatus = false;
  /// ... or the result is known from the branch that was taken.
  bool known = false;
  /// An `echo` to the terminal, whose status interests nobody.
  const Simple* message = nullptr;
  const Pipeline* pipeline = nullptr;

  Origin inBranch() const { return {match, testedStatus, true, message}; }
  /// After a command that may not have run.
  Origin ifItRan() const { return {match, testedStatus, known}; }
};

class StatusFlow {
public:
  explicit StatusFlow(Context& context) : context_(context) {}

  /// Takes the origin before a command, and gives the one after it.
  Origin run(const Command* command, Origin origin) {
    return command ? visit(*command, [&](const auto& node) { return flow(node, origin); }) : origin;
  }

  Origin run(Context::Sequence commands, Origin origin) {
    for (const Command* command : commands)
      origin = run(command, origin);
    return origin;
  }

private:
  /// Returns whether the word reads `$status`.
  bool read(const Word& word, Origin origin) {
    const auto* variable = word.as<Variable>();
    bool reads = variable && isBareWord(*variable->name, "status");
    if (reads && origin.match && (origin.testedStatus || origin.known))
      context_
          .warn(Warning::OverwrittenStatus, word.range,
                "'$status' is now the result of '~', not of the command before it; save it in a "
                "variable first")
          .note = Note{origin.match->range, "this match sets '$status'"};
    if (reads && origin.message)
      context_
          .warn(Warning::OverwrittenStatus, word.range,
                "'$status' is now the result of 'echo', not of the command before it; save it in a "
                "variable first")
          .note = Note{origin.message->range, "this sets '$status'"};
    return children(word, word.captures ? Origin() : origin) || reads;
  }

  /// Commands among them start from nothing known.
  bool children(const Node& node, Origin origin) {
    bool reads = false;
    forEachChild(node, [&](const Node& child) {
      if (child.kind < Kind::Simple)
        reads |= read(static_cast<const Word&>(child), origin);
      else
        run(&static_cast<const Command&>(child), {});
    });
    return reads;
  }

  Origin flow(const Command& node, Origin origin) {
    children(node, origin);
    return {};
  }
  Origin flow(const Simple& node, Origin origin) {
    children(node, origin);
    return {.message = context_.callee(node) == "echo" ? &node : nullptr};
  }
  Origin flow(const Pipeline& node, Origin origin) {
    children(node, origin);
    return {.pipeline = &node};
  }
  Origin flow(const Match& node, Origin origin) {
    const auto& patterns = node.patterns->items;
    if (origin.pipeline && variableName(*node.subject) == "status" && patterns.size() == 1 &&
        knownText(*patterns[0]) == "")
      context_
          .warn(Warning::StatusValue, node.range,
                "a pipeline that succeeds leaves '|' in '$status', so this never matches; test the "
                "pipeline itself")
          .note = Note{origin.pipeline->range, "this sets '$status'"};
    return {&node, children(node, origin)};
  }
  Origin flow(const Block& node, Origin origin) { return run(node.commands, origin); }
  Origin flow(const Not& node, Origin origin) { return run(node.body, origin); }
  Origin flow(const Redirect& node, Origin origin) {
    for (const Redirection& redirection : node.redirections)
      if (redirection.file)
        read(*redirection.file, origin);
    origin = run(node.body, origin);
    // Writing to a file can fail.
    if (node.redirections.size() > 1 || node.redirections.front().file ||
        node.redirections.front().original != 2)
      origin.message = nullptr;
    return origin;
  }
  Origin flow(const Assign& node, Origin origin) {
    for (const Binding& binding : node.bindings) {
      read(*binding.value, origin);
      if (binding.value->captures || isBareWord(*binding.name, "status"))
        origin = {};
    }
    return run(node.body, origin);
  }
  Origin flow(const AndOr& node, Origin origin) {
    origin = run(node.first, origin);
    for (const AndOr::Link& link : node.links)
      origin = run(link.command, origin.inBranch());
    return origin.ifItRan();
  }
  Origin flow(const If& node, Origin origin) {
    origin = run(node.condition, origin);
    run(node.body, origin.inBranch());
    return origin;
  }
  Origin flow(const IfNot& node, Origin origin) {
    return run(node.body, origin.inBranch()).ifItRan();
  }

  Context& context_;
};

} // namespace

void checkStatus(Context& context) {
  if (context.reads("status"))
    StatusFlow(context).run(context.topLevel(), {});
}

} // namespace rc::driver
