// Names that nothing defines, and that are one slip away from a name that something does.
//
// Any such name might come from the environment. So a warning that is on by default needs a second
// sign of the slip, and the rest are guesses.
#include "driver/analysis/handlers.h"
#include "driver/check/checks.h"
#include "driver/check/dictionary.h"

#include "frontend/characters.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace rc::driver {
namespace {

using namespace ast;
using Slip = Dictionary::Slip;

/// The names that the program defines, gathered when the first is asked for.
class Defined {
public:
  Defined(const Context& context, Space space) : context_(context), space_(space) {}

  Dictionary::Match findNear(std::string_view name) {
    if (!std::exchange(isFilled_, true))
      for (const Unit* unit : context_.program().units())
        for (const auto& [known, mentions] : unit->names(space_))
          if (!mentions.definitions.empty())
            dictionary_.add(known);
    return dictionary_.findNear(name);
  }

private:
  const Context& context_;
  Space space_;
  Dictionary dictionary_;
  bool isFilled_ = false;
};

void noteDefinition(Finding& finding, const Mentions& mentions, std::string_view verb) {
  if (mentions.definitions.empty())
    return;
  const Literal& name = *mentions.definitions.front().name;
  finding.note = Note{name.range, quote(name.text) + " is " + std::string(verb) + " here"};
}

/// The variable that `$name_old` or `$1st` starts with. Empty if there is none.
std::string_view knownStart(const Context& context, std::string_view name) {
  if (isDigit(name.front()))
    return name.substr(0, name.find_first_not_of("0123456789"));
  for (std::size_t end = name.rfind('_'); end != name.npos && end > 0;
       end = name.rfind('_', end - 1))
    if (!context.variable(name.substr(0, end)).definitions.empty())
      return name.substr(0, end);
  return "";
}

void checkVariable(Context& context, Defined& defined, std::string_view name,
                   const std::vector<Mention>& uses) {
  if (isNumber(name) || !isIdentifier(name) || context.sets(name) || isSpecialVariable(name))
    return;
  auto [near, slip] = defined.findNear(name);
  const bool runsOn = near.empty();
  if (runsOn)
    near = knownStart(context, name);
  if (near.empty() || (slip == Slip::Case && isSpecialVariable(near)))
    return;

  const Mention& use = uses.front();
  const Node& parent = *context.nodes().parentOf(*use.node);
  // Asking for `$#name` shows that the author expects it to be unset at times.
  const bool isOptional = context.tests(name);
  const bool isClosed = !context.runsUnseenCode() && !isOptional;
  const bool nearIsUnread = !context.reads(near);
  const bool wouldBeFatal =
      parent.is<Concat>() && !plainVariable(*use.node->as<Variable>()).empty();
  const std::size_t shorter = std::min(name.size(), near.size());
  const bool areShort = std::max(name.size(), near.size()) < 4 && slip != Slip::Order;

  bool isSure = nearIsUnread || (isClosed && (wouldBeFatal || (!runsOn && shorter >= 4)));
  if (isNumber(near)) {
    isSure = true;
  } else if (isInherited(name)) {
    // `editor=$EDITOR` takes a value from the environment.
    if (!nearIsUnread || runsOn ||
        (slip == Slip::Case ? isOptional || parent.is<Assign>() : shorter < 5))
      return;
  } else if (areShort || (runsOn && !isClosed)) {
    isSure = false;
  }
  if ((!isSure && (!isClosed || (areShort && !nearIsUnread))) ||
      context.program().inherits(Space::Variable, name))
    return;

  const std::string meant =
      std::string(near) + (runsOn ? "^" + std::string(name.substr(near.size())) : "");
  Finding& finding =
      context.warn(isSure ? Warning::MisspelledVariable : Warning::SimilarName, use.name->range,
                   quote(name) + " is never set; did you mean " + quote(meant) + "?");
  finding.suggest(meant);
  noteDefinition(finding, context.variable(near), "set");
}

/// So many programs are a letter away from these that only a swap of two letters counts.
std::string_view scrambledCommand(std::string_view name) {
  static const Dictionary common = [] {
    Dictionary dictionary;
    for (llvm::StringRef each : llvm::split("basename builtin chmod echo eval exec exit grep mkdir "
                                            "rfork shift sleep sort test touch wait whatis",
                                            ' '))
      dictionary.add(each);
    return dictionary;
  }();
  auto [near, slip] = common.findNear(name);
  return slip == Slip::Order ? near : "";
}

void checkCommand(Context& context, Defined& defined, std::string_view name,
                  const std::vector<Mention>& calls) {
  if (name.find('/') != name.npos || context.defines(name) || isKnownProgram(name) ||
      context.isExplained(*calls.front().node))
    return;
  auto [near, slip] = defined.findNear(name);
  bool isSure =
      slip != Slip::Letter || (!context.program().uses(Space::Function, near) && name.size() >= 4);
  // `fn Xdiff` and a function that calls its near namesake are wrappers.
  auto isInNear = [&, near = near](const Mention& call) {
    return call.within && llvm::any_of(call.within->names->items,
                                       [&](const Word* each) { return bareText(*each) == near; });
  };
  if (near.empty() || near.substr(1) == name || llvm::any_of(calls, isInNear)) {
    near = scrambledCommand(name);
    isSure = true;
  }
  if (near.empty() || (!isSure && (context.runsUnseenCode() || near.size() < 4)) ||
      context.mayBeCommand(name))
    return;
  for (const Mention& call : calls) {
    Finding& finding = context.warn(
        isSure ? Warning::MisspelledCommand : Warning::SimilarName, call.name->range,
        "no function or program is named " + quote(name) + "; did you mean " + quote(near) + "?");
    finding.suggest(std::string(near));
    noteDefinition(finding, context.function(near), "defined");
  }
}

void checkHandler(Context& context, std::string_view name, const Mentions& mentions) {
  const std::string lower = llvm::StringRef(name).lower();
  if (!lower.starts_with("sig") || isOneOf(name, signalHandlers) ||
      context.program().uses(Space::Function, name))
    return;
  Dictionary dictionary;
  for (llvm::StringRef handler : llvm::split(signalHandlers, ' '))
    dictionary.add(handler);
  const std::string_view near = dictionary.findNear(lower).name;
  if (near.empty() && !isOneOf(lower, "sigabrt sigchld sigcont sigerr siginterrupt sigpipe sigsegv "
                                      "sigstop sigtstp sigusr1 sigusr2 sigwinch"))
    return;
  for (const Mention& definition : mentions.definitions) {
    Finding& finding =
        context.warn(Warning::UnknownSignal, definition.name->range,
                     "rc never calls " + quote(name) + "; " +
                         (near.empty() ? "its handlers are " + std::string(signalHandlers)
                                       : "did you mean " + quote(near) + "?"));
    if (!near.empty())
      finding.suggest(std::string(near));
  }
}

} // namespace

void checkSpelling(Context& context) {
  Defined variables(context, Space::Variable);
  for (const auto& [name, mentions] : context.variables())
    if (mentions.definitions.empty() && !mentions.uses.empty() &&
        !context.isExplained(*mentions.uses.front().node))
      checkVariable(context, variables, name, mentions.uses);
  Defined functions(context, Space::Function);
  for (const auto& [name, mentions] : context.functions()) {
    if (!mentions.definitions.empty())
      checkHandler(context, name, mentions);
    else if (!mentions.uses.empty())
      checkCommand(context, functions, name, mentions.uses);
  }
}

} // namespace rc::driver
