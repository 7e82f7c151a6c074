// Loops that make no progress, and redirections that were meant for a whole loop.
#include "driver/check/checks.h"

#include "frontend/characters.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

namespace rc::driver {
namespace {

using namespace ast;
using Operation = Redirection::Operation;

/// What can end a `while` whose condition depends on variables alone.
class Progress {
public:
  Progress(const Context& context, const Block& condition) : context_(context) {
    isKnown_ = !containsNode(condition, [&](const Node& node) { return !admit(node); });
  }

  bool isKnown() const { return isKnown_ && !names_.empty(); }
  bool watchesArguments() const { return names_.contains("*"); }

  /// Whether the node may change what the condition reads.
  bool changes(const Node& node) const {
    if (const auto* assign = node.as<Assign>())
      return llvm::any_of(assign->bindings, [&](const Binding& each) {
        return !each.name->is<Literal>() || names_.contains(each.name->as<Literal>()->text);
      });
    const std::string_view name = calledName(node);
    return isOneOf(name, ". builtin eval $") || (name == "shift" && watchesArguments());
  }

  bool leaves(const Node& node, int depth = 0) const {
    constexpr int maxDepth = 2;
    const std::string_view name = calledName(node);
    if (name.empty() || isOneOf(name, "exec exit kill"))
      return !name.empty();
    const std::vector<Mention>& definitions = context_.function(name).definitions;
    if (definitions.size() != 1 || depth == maxDepth)
      return context_.defines(name) ||
             (!isKnownProgram(name) && (context_.runsUnseenCode() || !watchesArguments() ||
                                        context_.program().inherits(Space::Function, name)));
    return containsNode(*definitions.front().node, [&](const Node& each) {
      return isOneOf(calledName(each), ". eval $") || leaves(each, depth + 1);
    });
  }

private:
  /// `$` for a computed name, and empty if the node is no call.
  static std::string_view calledName(const Node& node) {
    const auto* call = node.as<Simple>();
    return !call ? "" : call->constantName() ? call->constantName()->text : "$";
  }

  bool admit(const Node& node) {
    if (const auto* variable = node.as<Variable>()) {
      const std::string_view name = variableName(*variable);
      names_.insert(argumentIndex(name) ? "*" : name);
      // A function or a signal's handler may set it, though not its caller's arguments.
      return !name.empty() && !isOneOf(name, "apid status") &&
             !context_.program().imports(Space::Variable, name) &&
             (argumentIndex(name) || name == "*" || isSetOnlyBeside(*variable));
    }
    if (const auto* call = node.as<Simple>())
      return context_.callee(*call) == "test" && call->words.size() == 4 &&
             isOneOf(constantText(*call->words[2]).value_or(""), "= != -eq -ne -lt -le -gt -ge");
    if (const auto* match = node.as<Match>())
      return !match->subject->wild;
    return node.is<Block>() || node.is<Not>() || node.is<AndOr>() || node.is<Literal>() ||
           node.is<List>() || node.is<Concat>();
  }

  bool isSetOnlyBeside(const Variable& variable) const {
    const Function* within = context_.nodes().enclosing<Function>(variable);
    const std::vector<Mention>& settings = context_.variable(variableName(variable)).definitions;
    return !context_.runsUnseenCode() && llvm::all_of(settings, [&](const Mention& each) {
      return !each.within || each.within == within;
    });
  }

  const Context& context_;
  llvm::StringSet<> names_;
  bool isKnown_;
};

/// The `switch($1)` that a loop's body is, or holds.
const Switch* optionSwitch(const Command& body) {
  const Command* alone = &body;
  for (const Command* command : body.is<Block>() ? Context::Sequence(body.as<Block>()->commands)
                                                 : Context::Sequence(&alone, 1))
    if (const auto* node = command->as<Switch>(); node && itemsOf(node->subject).size() == 1 &&
                                                  plainVariable(*itemsOf(node->subject)[0]) == "1")
      return node;
  return nullptr;
}

/// How many arguments the node takes off at most, leaving out what is in `except`.
std::uint64_t shiftsIn(const Context& context, const Progress& progress, const Node& root,
                       Range except) {
  constexpr std::uint64_t many = 1000;
  std::uint64_t count = 0;
  forEachNode(root, [&](const Node& node) {
    if (holds(except, node.range) || !progress.changes(node))
      return;
    const auto* call = node.as<Simple>();
    const bool shiftsOne = call && context.callee(*call) == "shift" &&
                           (call->words.size() == 1 || isBareWord(*call->words[1], "1"));
    count += shiftsOne ? 1 : many;
  });
  return count;
}

void checkOptions(Context& context, const While& loop, const Progress& progress,
                  const Switch& options) {
  const std::uint64_t shared = shiftsIn(context, progress, *loop.body, options.range);
  auto leaves = [&](const Node& node) { return progress.leaves(node); };
  for (const Switch::Case& arm : options.cases) {
    const std::uint64_t shifts = shared + shiftsIn(context, progress, *arm.body, {});
    if (shifts > 1 || containsNode(*arm.body, leaves))
      continue;
    if (shifts == 0)
      context
          .warn(Warning::EndlessLoop, arm.patterns->range,
                "this case has no 'shift', so the loop meets the same argument for ever")
          .note = Note{loop.condition->range, "the loop goes on while this holds"};
    else if (containsNode(*arm.body, [](const Node& node) {
               return node.is<Assign>() && readsVariable(node, "2");
             }))
      context.warn(Warning::MissingShift, arm.patterns->range,
                   "this case takes '$2', but the loop shifts only once, and so meets it again");
  }
  auto isOpen = [](const Switch::Case& arm) {
    return llvm::any_of(arm.patterns->items, [](const Word* word) { return !knownText(*word); });
  };
  auto isWild = [](const Node& node) { return node.is<Literal>() && node.as<Literal>()->wild; };
  if (shared == 0 && llvm::none_of(options.cases, isOpen) &&
      containsNode(*loop.condition, isWild) && !containsNode(*loop.body, [&](const Node& node) {
        return !holds(options.range, node.range) && leaves(node);
      }))
    context.warn(Warning::EndlessLoop, loop.condition->range,
                 "an argument that no case matches is never shifted, so the loop has no end");
}

void checkProgress(Context& context, const While& loop) {
  if (context.text(loop.condition->range) == "(~ $#* 0)" && loop.body &&
      containsNode(*loop.body,
                   [](const Node& node) {
                     return node.is<Literal>() && node.as<Literal>()->text == "shift";
                   }) &&
      context.variable("*").definitions.empty())
    context.warn(
        Warning::EndlessLoop, loop.condition->range,
        "this loop runs only if there is nothing to shift, and then has no end; is a '!' missing?");
  const Progress progress(context, *loop.condition);
  if (!loop.body || !progress.isKnown())
    return;
  const Switch* options = progress.watchesArguments() ? optionSwitch(*loop.body) : nullptr;
  auto leaves = [&](const Node& node) { return progress.leaves(node); };
  auto stays = [&](const Switch::Case& arm) { return !containsNode(*arm.body, leaves); };
  if (containsNode(*loop.body, [&](const Node& node) { return progress.changes(node); })) {
    if (options)
      checkOptions(context, loop, progress, *options);
  } else if (options ? llvm::any_of(options->cases, stays) : !containsNode(*loop.body, leaves)) {
    context.warn(Warning::EndlessLoop, loop.condition->range,
                 std::string("nothing in the loop changes what this tests, so it has no end") +
                     (progress.watchesArguments() ? "; is a 'shift' missing?" : ""));
  }
}

bool calls(const Context& context, const Node& root, std::string_view names) {
  return containsNode(root, [&](const Node& node) {
    return node.is<Simple>() && isOneOf(context.callee(*node.as<Simple>()), names);
  });
}

/// Whether the word names the same ordinary file in each round. Scripts write to devices over and
/// over, and a variable may hold one unless `trustVariables`.
bool isOnePlainFile(const Context& context, const Word& file, const Command& loop,
                    bool trustVariables) {
  auto isPlain = [&](const Word& word) {
    const std::string_view text = context.text(word.range);
    return !word.captures && !word.opensPipes && !namesDevice(text) &&
           (trustVariables || knownText(word) || text.starts_with("/tmp/"));
  };
  auto varies = [&](const Node& node) {
    if (!node.is<Variable>())
      return false;
    const std::string_view name = variableName(*node.as<Variable>());
    return name.empty() || (loop.is<While>() && (name == "*" || argumentIndex(name))) ||
           llvm::any_of(context.variable(name).definitions, [&](const Mention& setting) {
             return setting.within || holds(loop.range, setting.node->range) ||
                    (setting.value && namesDevice(context.text(setting.value->range)));
           });
  };
  return (isPlain(file) || context.allValues(plainVariable(file), isPlain)) &&
         !containsNode(file, varies);
}

void checkLoopRedirections(Context& context, const Command& loop) {
  const Command* body = controlledBy(loop);
  if (body && body->is<Block>() && body->as<Block>()->commands.size() == 1 &&
      simpleIn(body->as<Block>()->commands[0]))
    body = body->as<Block>()->commands.front();
  auto complain = [&](Range range, std::string_view outcome) {
    context.warn(Warning::LoopRedirection, range,
                 "this belongs to the loop's body, so " + std::string(outcome) +
                     "; put braces around the whole loop");
  };
  if (const auto* pipeline = body ? body->as<Pipeline>() : nullptr) {
    const Pipeline::Stage& first = pipeline->stages.front();
    const Simple* next =
        simpleIn(pipeline->stages.size() > 1 ? pipeline->stages[1].command : pipeline->last);
    if (first.command && first.command->is<Block>() && next &&
        isOneOf(context.callee(*next), "sort uniq wc"))
      complain(first.pipe, "each round has its own " + quote(context.callee(*next)));
  }
  const auto* redirect = body ? body->as<Redirect>() : nullptr;
  if (!redirect || !redirect->body)
    return;
  const bool isBraced = redirect->body->is<Block>();
  for (const Redirection& each : redirect->redirections) {
    const auto* condition = loop.is<While>() ? loop.as<While>()->condition : nullptr;
    auto redirects = [](const Node& node) { return node.is<Redirect>() || node.is<Pipeline>(); };
    if (each.descriptor == 0 && each.target() && condition && calls(context, *condition, "read") &&
        !containsNode(*condition, redirects) && !namesDevice(context.text(each.range)))
      complain(each.range, "the 'read' in the condition does not see it");
    else if (each.operation == Operation::Write && each.descriptor == 1 &&
             (isBraced || loop.is<For>()) && isOnePlainFile(context, *each.file, loop, isBraced) &&
             !calls(context, loop, "sleep"))
      complain(each.range, "each round empties the file");
  }
}

} // namespace

void checkLoops(Context& context) {
  const bool failureEndsLoop = context.mayExitOnFailure();
  context.each<While>([&](const While& loop) {
    if (!failureEndsLoop || (loop.body && optionSwitch(*loop.body)))
      checkProgress(context, loop);
    checkLoopRedirections(context, loop);
  });
  context.each<For>([&](const For& loop) { checkLoopRedirections(context, loop); });
}

} // namespace rc::driver
