// Variables that are read where the value that the script gave them is gone, or not yet there.
#include "driver/check/checks.h"

#include <llvm/ADT/STLExtras.h>

namespace rc::driver {
namespace {

using namespace ast;

/// Keeps the check of a generated script linear.
constexpr std::size_t maxSettings = 32;

/// The node at whose end the value is lost. Null if it lasts.
const Node* scopeOf(const Context& context, const Mention& setting) {
  return setting.role == Mention::Role::Temporary ? setting.node
                                                  : context.nodes().subshellAround(*setting.node);
}

/// The read after `offset`, if that is the next mention in the same function.
const Mention* nextRead(const Mentions& mentions, const Function* within, std::uint32_t offset) {
  auto follows = [&](const Mention& each) {
    // The text of a here document stands after the command that reads it.
    const auto* variable = each.node->as<Variable>();
    return each.within == within && each.name->range.begin >= offset &&
           (!variable || variable->form != Variable::Form::Interpolated);
  };
  auto use = llvm::find_if(mentions.uses, follows);
  auto setting = llvm::find_if(mentions.definitions, follows);
  const bool isFirst =
      use != mentions.uses.end() && (setting == mentions.definitions.end() ||
                                     use->name->range.begin < setting->name->range.begin);
  return isFirst ? &*use : nullptr;
}

/// `@{ x=1; command }` is how scripts keep a value from lasting. Nobody means that of a stage of a
/// pipeline, or of a subshell that ends with the assignment.
bool isLostByAccident(const Context& context, const Mention& setting, const Node& scope) {
  if (setting.role == Mention::Role::Temporary)
    return false;
  const Node& owner = *context.nodes().parentOf(scope);
  return owner.is<Pipeline>() || &scope == setting.node ||
         (scope.is<Block>() && scope.as<Block>()->commands.back() == setting.node);
}

void checkLost(Context& context, std::string_view name, const Mentions& mentions) {
  const std::vector<Mention>& settings = mentions.definitions;
  const Function* within = settings.front().within;
  if (llvm::any_of(settings, [&](const Mention& each) { return each.within != within; }))
    return;
  // Then the reader can mean no other value.
  const bool neverLasts =
      llvm::all_of(settings, [&](const Mention& each) { return scopeOf(context, each); }) &&
      mentions.uses.front().name->range.begin > settings.front().name->range.begin &&
      !(settings.front().value && readsVariable(*settings.front().value, name));
  for (const Mention& setting : settings) {
    const Node* scope = scopeOf(context, setting);
    if (!scope || context.isExplained(*setting.node) ||
        (!neverLasts && !isLostByAccident(context, setting, *scope)))
      continue;
    const Mention* read = nextRead(mentions, within, scope->range.end);
    auto coversRead = [&](const Mention& other) {
      const Node* its = scopeOf(context, other);
      return its && holds(its->range, read->node->range);
    };
    if (!read || llvm::any_of(settings, coversRead) ||
        (setting.role == Mention::Role::Temporary && isCount(*read->node->as<Variable>())))
      continue;
    if (setting.node->is<For>())
      context
          .warn(Warning::LostAssignment, read->node->range,
                quote(name) + " is not set here, because a loop's variable ends with the loop")
          .note = Note{setting.name->range, "this is the loop"};
    else
      context
          .warn(Warning::LostAssignment, setting.name->range,
                quote(name) + (setting.role == Mention::Role::Temporary
                                   ? " is set only for the command that follows it on this line"
                                   : " is set in a subshell, and the value ends with it"))
          .note = Note{read->node->range, "this does not see it"};
  }
}

/// It may come from the environment, unless it is named and used like the script's own.
void checkEarly(Context& context, std::string_view name, const Mentions& mentions) {
  const Mention& use = mentions.uses.front();
  const Mention& setting = mentions.definitions.front();
  const Nodes& nodes = context.nodes();
  if (use.within || use.node->range.begin > setting.node->range.begin ||
      mentions.definitions.size() > 1 || setting.role != Mention::Role::Definition ||
      nodes.parentOf(*setting.node) || nodes.parentOf(*use.node)->is<Assign>() ||
      readsVariable(*setting.node, name) || context.tests(name) ||
      context.program().inherits(Space::Variable, name))
    return;
  context.warn(Warning::UsedBeforeSet, use.node->range, quote(name) + " is not set yet").note =
      Note{setting.name->range, "it is set here"};
}

/// `@{ cd folder }`, and a function that does nothing but `shift`.
void checkLostEffects(Context& context) {
  auto only = [](const Command* body) {
    const auto* block = body ? body->as<Block>() : nullptr;
    return !block ? body : block->commands.size() == 1 ? block->commands.front() : nullptr;
  };
  context.eachPair([&](const Command& previous, const Command& next) {
    const Command* body = previous.is<Subshell>() ? only(previous.as<Subshell>()->body) : nullptr;
    if (body && context.callee(*body) == "cd" && !readsVariable(next, "status"))
      context.warn(Warning::LostAssignment, body->range,
                   "this changes the folder of a subshell, which then ends");
  });
  context.each<Function>([&](const Function& function) {
    if (const Command* body = only(function.body); body && context.callee(*body) == "shift")
      context.warn(Warning::LostAssignment, body->range,
                   "this shifts the function's own arguments, and not its caller's");
  });
}

/// `ifs=: fields=`{...}` has no command, so neither assignment is temporary.
void checkSeparators(Context& context) {
  const std::vector<Mention>& settings = context.variable("ifs").definitions;
  const auto* assign = settings.size() == 1 ? settings[0].node->as<Assign>() : nullptr;
  if (!assign || assign->body || !assign->bindings.back().value->captures ||
      context.nodes().subshellAround(*assign))
    return;
  const Capture* later = nullptr;
  context.each<Capture>([&](const Capture& capture) {
    if (!later && !capture.separators && capture.range.begin > assign->range.end)
      later = &capture;
  });
  if (later)
    context
        .warn(Warning::LastingIfs, settings[0].name->range,
              "with no command after the assignments, '$ifs' keeps this value; write 'ifs=... { "
              "commands }'")
        .note = Note{later->range, "this output is split at it too"};
}

} // namespace

void checkScopes(Context& context) {
  checkLostEffects(context);
  checkSeparators(context);
  if (context.runsUnseenCode())
    return;
  for (const auto& [name, mentions] : context.variables()) {
    if (mentions.uses.empty() || mentions.definitions.empty() ||
        mentions.definitions.size() > maxSettings || isInherited(name) ||
        context.program().imports(Space::Variable, name))
      continue;
    checkLost(context, name, mentions);
    checkEarly(context, name, mentions);
  }
}

} // namespace rc::driver
