// Calls of builtins that are certain to fail or to do nothing.
#include "driver/check/checks.h"

#include <algorithm>

namespace rc::driver {
namespace {

using namespace ast;

constexpr std::size_t any = SIZE_MAX;
constexpr std::string_view digits = "0123456789";

struct Usage {
  std::string_view name;
  std::size_t least;
  std::size_t most;
  std::string_view synopsis;
  /// The bytes that the argument at this index may hold, if not all will do.
  std::size_t index = any;
  std::string_view alphabet;
};

constexpr Usage usages[] = {
    {".", 1, any, ". file [arg ...]"},
    {"builtin", 1, any, "builtin command [arg ...]"},
    {"cd", 0, 1, "cd [directory]"},
    {"eval", 1, any, "eval command ..."},
    {"exec", 1, any, "exec command [arg ...]"},
    {"exit", 0, 1, "exit [status]"},
    {"flag", 1, 2, "flag letter [+-]", 1, "+-"},
    {"rfork", 0, 1, "rfork [nNeEsfFm]", 0, "nNeEsfFm"},
    {"shift", 0, 1, "shift [number]", 0, digits},
    {"umask", 0, 1, "umask [octal]", 0, "01234567"},
    {"wait", 0, 1, "wait [pid]", 0, digits},
    {"whatis", 1, any, "whatis name ..."},
};

void checkCall(Context& context, const Simple& call) {
  std::span<Word* const> arguments = std::span(call.words).subspan(1);
  std::string name(context.callee(call));
  if (name == "builtin" && !arguments.empty()) {
    name = constantText(*arguments.front()).value_or("");
    arguments = arguments.subspan(1);
  }
  const Usage* usage = std::find_if(std::begin(usages), std::end(usages),
                                    [&](const Usage& row) { return row.name == name; });
  if (usage == std::end(usages))
    return;
  auto complain = [&](Range range, const std::string& problem) {
    context.warn(Warning::BuiltinUsage, range,
                 quote(name) + " " + problem + "; usage: " + std::string(usage->synopsis));
  };

  // Any other word may stand for no argument at all.
  auto isConstant = [](const Word* word) { return constantText(*word).has_value(); };
  std::size_t constants = std::count_if(arguments.begin(), arguments.end(), isConstant);
  if (arguments.size() < usage->least)
    return complain(call.range, "needs an argument");
  if (constants > usage->most)
    return complain({arguments[usage->most]->range.begin, call.range.end},
                    "has too many arguments");
  if (name == "wait" && arguments.size() == 1 && plainVariable(*arguments[0]) == "pid" &&
      !context.sets("pid"))
    return complain(arguments[0]->range,
                    "cannot wait for '$pid', which is the shell; the last job is '$apid'");
  if (constants < arguments.size())
    return;

  if (name == "exit" && constants == 1 &&
      isOneOf(*constantText(*arguments[0]), "ok OK success true"))
    context
        .warn(Warning::StatusValue, arguments[0]->range,
              "any word but 0 is a failure; success is an empty status")
        .suggest("''");
  if (name == "flag" && constantText(*arguments[0])->size() > 1)
    return complain(arguments[0]->range, "takes one letter, and then a sign to set or clear it");
  if (name == "cd" && constants == 1 && isBareWord(*arguments.front(), "-"))
    return complain(arguments.front()->range, "does not remember the previous directory");
  if (usage->index < arguments.size() && !arguments[usage->index]->wild) {
    std::string value = *constantText(*arguments[usage->index]);
    if (value.find_first_not_of(usage->alphabet) != std::string::npos)
      complain(arguments[usage->index]->range, "does not understand " + quote(value));
  }
}

/// `cd $dir`, and then `rm *` wherever that left the script.
void checkUncheckedCd(Context& context, const Command& previous, const Command& next) {
  const Simple* removal = simpleIn(&next);
  auto isRelativePattern = [&](const Word* word) {
    return word->wild && context.at(word->range.begin) != '/' &&
           context.at(word->range.begin) != '$';
  };
  if (context.callee(previous) == "cd" && removal && context.callee(*removal) == "rm" &&
      std::any_of(removal->words.begin(), removal->words.end(), isRelativePattern) &&
      !context.mayExitOnFailure())
    context
        .warn(Warning::UncheckedCd, previous.range,
              "if this fails, the script goes on in the folder that it was in; add '|| exit'")
        .note = Note{next.range, "this would remove that folder's files"};
}

} // namespace

void checkBuiltins(Context& context) {
  std::unordered_set<const Command*> reported;
  context.each<Redirect>([&](const Redirect& redirect) {
    const Command* body = redirect.body;
    if (!body || context.callee(*body) != "exec" || body->as<Simple>()->words.size() > 1)
      return;
    reported.insert(body);
    context.warn(Warning::ExecRedirection, redirect.range,
                 "'exec' without a command is an error that ends the script; to redirect several "
                 "commands, put them in braces and the redirection after");
  });
  context.each<Simple>([&](const Simple& call) {
    if (!reported.contains(&call))
      checkCall(context, call);
  });
  context.eachPair([&](const Command& previous, const Command& next) {
    checkUncheckedCd(context, previous, next);
  });
}

} // namespace rc::driver
