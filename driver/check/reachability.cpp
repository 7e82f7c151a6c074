// Cases that never match, and text after `exit`.
#include "driver/check/checks.h"

#include <algorithm>
#include <unordered_map>

namespace rc::driver {
namespace {

using namespace ast;

/// An unquoted `*` in a pattern's text. A script cannot hold a NUL.
constexpr char star = '\0';

/// Nothing unless the pattern is constant and its only wildcards are stars.
std::optional<std::string> simplePattern(const Word& word) {
  if (const auto* literal = word.as<Literal>()) {
    std::string text(literal->text);
    if (literal->quoted)
      return text;
    std::replace(text.begin(), text.end(), '*', star);
    return text.find_first_of("?[") == text.npos ? std::optional(text) : std::nullopt;
  }
  if (!word.is<Concat>())
    return std::nullopt;
  std::string text;
  for (const Word* part : word.as<Concat>()->parts) {
    std::optional<std::string> piece = simplePattern(*part);
    if (!piece)
      return std::nullopt;
    text += *piece;
  }
  return text;
}

/// Whether `wide`, which has a star, matches all that `narrow` does.
bool covers(std::string_view wide, std::string_view narrow) {
  std::string_view head = wide.substr(0, wide.find(star));
  if (!narrow.starts_with(head))
    return false;
  narrow.remove_prefix(head.size());
  wide.remove_prefix(head.size() + 1);
  for (std::size_t end = 0; (end = wide.find(star)) != wide.npos; wide.remove_prefix(end + 1)) {
    std::size_t at = narrow.find(wide.substr(0, end));
    if (at == narrow.npos)
      return false;
    narrow.remove_prefix(at + end);
  }
  return narrow.ends_with(wide);
}

/// The patterns of the cases so far.
class Coverage {
public:
  void add(const Word& word) {
    std::optional<std::string> pattern = simplePattern(word);
    if (!pattern)
      return;
    if (pattern->find(star) != pattern->npos && wide_.size() < maxWide)
      wide_.emplace_back(*pattern, &word);
    exact_.emplace(std::move(*pattern), &word);
  }

  /// An earlier pattern that leaves nothing for this one.
  const Word* find(const Word& word) const {
    std::optional<std::string> pattern = simplePattern(word);
    for (const std::string& key : {std::string(1, star), pattern.value_or(std::string(1, star))})
      if (auto same = exact_.find(key); same != exact_.end())
        return same->second;
    for (const auto& [wide, earlier] : wide_)
      if (pattern && covers(wide, *pattern))
        return earlier;
    return nullptr;
  }

private:
  /// Keeps the check of a generated switch linear.
  static constexpr std::size_t maxWide = 64;
  std::unordered_map<std::string, const Word*> exact_;
  std::vector<std::pair<std::string, const Word*>> wide_;
};

void checkCases(Context& context, const Switch& node) {
  Coverage coverage;
  for (const Switch::Case& arm : node.cases) {
    const auto& patterns = arm.patterns->items;
    if (patterns.empty())
      context.warn(Warning::UnreachableCase, arm.patterns->range,
                   "a 'case' without a pattern never matches; 'case *' matches everything");
    else if (std::all_of(patterns.begin(), patterns.end(),
                         [&](const Word* pattern) { return coverage.find(*pattern); }))
      context
          .warn(Warning::UnreachableCase, arm.patterns->range,
                "this case is never chosen, because an earlier one matches first")
          .note = Note{coverage.find(*patterns.front())->range, "the earlier pattern is here"};
    for (const Word* pattern : patterns)
      coverage.add(*pattern);
  }
}

void checkAfterExit(Context& context, const Command& previous, const Command& next) {
  // Scripts for Plan 9 report a failed `exec`, which does no harm.
  const Simple* follower = simpleIn(&next);
  const bool replacesShell =
      context.callee(previous) == "exec" && previous.as<Simple>()->words.size() > 1 &&
      !(follower && (context.callee(*follower) == "exit" || context.callee(*follower).empty() ||
                     context.text(next.range).find("exec") != std::string_view::npos ||
                     context.text(next.range).ends_with(">[1=2]")));
  if (context.callee(previous) == "exit" || replacesShell)
    context.warn(Warning::UnreachableCode, next.range, "this command never runs").note =
        Note{previous.range,
             replacesShell ? "the program takes the shell's place here" : "the shell exits here"};
}

/// The lines after a top-level `exit`, which the context leaves out.
void checkTail(Context& context) {
  const Script& script = context.script();
  if (script.trailingData) {
    context
        .warn(Warning::TrailingData, script.exit->range,
              "the text after this 'exit' is not rc, and is ignored")
        .note = Note{script.trailingData->range, script.trailingData->message};
    return;
  }
  for (const Line& line : script.lines)
    if (line.range.begin >= script.reachableEnd && !line.commands->commands.empty())
      return checkAfterExit(context, *context.topLevel().back(), *line.commands->commands.front());
}

} // namespace

void checkReachability(Context& context) {
  context.each<Switch>([&](const Switch& node) { checkCases(context, node); });
  context.eachPair([&](const Command& previous, const Command& next) {
    checkAfterExit(context, previous, next);
  });
  checkTail(context);
}

} // namespace rc::driver
