// Functions that are not what their authors took them for, or not yet there when they are called.
#include "driver/check/checks.h"

#include "frontend/characters.h"

#include <llvm/ADT/STLExtras.h>

namespace rc::driver {
namespace {

using namespace ast;

/// `fn f (a b) {` and `fn greet name { echo $name }`
void checkParameters(Context& context, const Function& function) {
  if (!function.body || function.names->items.size() < 2)
    return;
  const WordSpan names = WordSpan(function.names->items).subspan(1);
  auto isParameter = [&](const Word* word) {
    const std::string_view name = bareText(*word);
    return !name.empty() && !context.sets(name) && !isInherited(name) &&
           !context.program().uses(Space::Function, name) && !context.variable(name).uses.empty() &&
           readsVariable(*function.body, name);
  };
  for (const Word* const& word : names)
    if (llvm::any_of(itemsOf(word), isParameter) || (word->is<List>() && itemsOf(word).empty())) {
      context.warn(Warning::FunctionParameters,
                   {names.front()->range.begin, names.back()->range.end},
                   "a function has no list of parameters, so these are more names for it; its "
                   "arguments are $1, $2 and $*");
      return;
    }
}

/// Two definitions with nothing between them that could run the first.
void checkRedefinitions(Context& context) {
  std::unordered_map<std::string_view, const Word*> unused;
  for (const Command* command : context.topLevel()) {
    const auto* function = command->as<Function>();
    if (!function && !unused.empty())
      unused = {};
    if (!function || !function->body || function->names->items.size() != 1)
      continue;
    const Word* name = function->names->items.front();
    if (const Word* earlier = std::exchange(unused[bareText(*name)], name);
        earlier && bareLiteral(*name))
      context
          .warn(Warning::RedefinedFunction, name->range,
                "this replaces a definition of " + quote(bareText(*name)) + " that never ran")
          .note = Note{earlier->range, "the earlier one is here"};
  }
}

/// Follows the script from the top, into each function at its first call.
class DefinitionOrder {
public:
  explicit DefinitionOrder(Context& context) : context_(context) {}

  void run(const Node& node) {
    if (const auto* function = node.as<Function>())
      return define(*function);
    // A later round of a loop sees what an earlier one defined.
    if ((node.is<While>() || node.is<For>()) && !std::exchange(isInLoop_, true)) {
      forEachNode(node, [&](const Node& each) {
        if (const auto* function = each.as<Function>())
          define(*function);
      });
      run(node);
      isInLoop_ = false;
      return;
    }
    forEachChild(node, [&](const Node& child) { run(child); });
    if (const auto* call = node.as<Simple>(); call && call->constantName())
      enter(*call->constantName());
  }

private:
  void define(const Function& function) {
    for (const Word* name : function.names->items)
      if (name->is<Literal>() && function.body)
        unentered_[name->as<Literal>()->text] = function.body;
  }

  void enter(const Literal& name) {
    auto found = unentered_.find(name.text);
    if (found == unentered_.end())
      return report(name);
    if (const Block* body = std::exchange(found->second, nullptr))
      pending_.push_back(body);
    if (outerCall_)
      return;
    // A list, and not recursion, because a chain of calls can be as long as the script.
    for (outerCall_ = &name; !pending_.empty();)
      run(*pending_.pop_back_val());
    outerCall_ = nullptr;
  }

  void report(const Literal& name) {
    const std::vector<Mention>& definitions = context_.function(name.text).definitions;
    if (definitions.empty() || isKnownProgram(name.text) ||
        llvm::any_of(definitions, std::mem_fn(&Mention::within)) ||
        context_.program().imports(Space::Function, name.text) || context_.isInstalled(name.text))
      return;
    const std::string through = outerCall_ ? " calls " + quote(name.text) + ", which" : "";
    const Literal& call = outerCall_ ? *outerCall_ : name;
    context_
        .warn(Warning::CallBeforeDefinition, call.range,
              quote(call.text) + through +
                  " is not defined yet; rc defines a function when it "
                  "runs the 'fn'")
        .note = Note{definitions.front().name->range, "it is defined here"};
  }

  Context& context_;
  /// The functions so far, each with its body until that has been followed.
  std::unordered_map<std::string_view, const Block*> unentered_;
  llvm::SmallVector<const Block*> pending_;
  const Literal* outerCall_ = nullptr;
  bool isInLoop_ = false;
};

/// Whether the node runs whenever the body of its function gets that far.
bool isUnconditional(const Nodes& nodes, const Node& node) {
  const Node* inner = &node;
  for (const Node* outer = nullptr; !(outer = nodes.parentOf(*inner))->is<Function>();
       inner = outer)
    if (outer->is<Switch>() || (outer->is<AndOr>() && inner != outer->as<AndOr>()->first) ||
        (outer->kind >= Kind::Simple && inner == controlledBy(static_cast<const Command&>(*outer))))
      return false;
  return true;
}

bool recursesForEver(const Context& context, const Mention& use) {
  const Simple& call = *use.node->as<Simple>();
  auto comesBefore = [&](auto test) {
    return containsNode(*use.within->body, [&](const Node& node) {
      return node.range.end <= call.range.begin && test(node);
    });
  };
  // What waits is a loop that is meant to have no end.
  if (comesBefore([&](const Node& node) {
        const auto* earlier = node.as<Simple>();
        return node.is<Function>() ||
               (earlier && isOneOf(context.callee(*earlier), ". eval exec exit read sleep")) ||
               (earlier && context.callee(*earlier).empty());
      }))
    return false;
  if (isUnconditional(context.nodes(), call))
    return true;
  // A wrapper that passes on all of its arguments takes the same branch again.
  auto changesState = [&](const Node& node) {
    return node.is<Assign>() ||
           (node.is<Simple>() && context.callee(*node.as<Simple>()) == "shift");
  };
  return isKnownProgram(use.name->text) && call.words.size() > 1 &&
         plainVariable(*call.words.back()) == "*" &&
         !containsNode(*use.within->body, changesState) &&
         !containsNode(*use.within->body, [&](const Node& node) {
           const auto* word = node.as<Literal>();
           return word && (word->text == "builtin" ||
                           word->text.ends_with("/" + std::string(use.name->text)));
         });
}

void checkRecursion(Context& context, std::string_view name, const Mentions& mentions) {
  llvm::DenseSet<const Node*> unchecked;
  for (const Mention& definition : mentions.definitions)
    unchecked.insert(definition.node);
  for (const Mention& use : mentions.uses)
    if (unchecked.erase(use.within) && recursesForEver(context, use)) {
      Finding& finding = context.warn(Warning::EndlessRecursion, use.name->range,
                                      quote(name) + " calls itself without end");
      if (isKnownProgram(name)) {
        finding.message += "; 'builtin' runs the command that the function hides";
        finding.suggest("builtin " + std::string(name));
      }
    }
}

/// `$1` in a function is not the script's.
void checkArguments(Context& context, std::string_view name, const Mentions& mentions) {
  auto isBare = [](const Mention& use) { return use.node->as<Simple>()->words.size() == 1; };
  if (mentions.definitions.size() != 1 || mentions.uses.empty() ||
      !llvm::all_of(mentions.uses, isBare) || context.program().units().size() > 1)
    return;
  const Function& function = *mentions.definitions.front().node->as<Function>();
  const Variable* argument = nullptr;
  const bool copes = containsNode(*function.body, [&](const Node& node) {
    const auto* variable = node.as<Variable>();
    if (!variable || !argumentIndex(variableName(*variable)))
      return node.is<Function>() || (node.is<Literal>() && node.as<Literal>()->text == "*");
    argument = argument ? argument : variable;
    const Node& parent = *context.nodes().parentOf(node);
    return isCount(*variable) || parent.is<Match>();
  });
  if (argument && !copes && function.names->items.size() == 1)
    context
        .warn(Warning::MissingArguments, argument->range,
              "this is an argument of " + quote(name) + ", which is never given any")
        .note = Note{mentions.uses.front().name->range, "'$*' here would pass on the caller's"};
}

} // namespace

void checkFunctions(Context& context) {
  context.each<Function>([&](const Function& function) { checkParameters(context, function); });
  checkRedefinitions(context);
  if (!context.program().lacksSource()) {
    DefinitionOrder order(context);
    for (const Command* command : context.topLevel())
      order.run(*command);
  }
  const bool failureEndsRecursion = context.mayExitOnFailure();
  for (const auto& [name, mentions] : context.functions()) {
    if (!mentions.definitions.empty() && (!failureEndsRecursion || isKnownProgram(name)))
      checkRecursion(context, name, mentions);
    checkArguments(context, name, mentions);
  }
}

} // namespace rc::driver
