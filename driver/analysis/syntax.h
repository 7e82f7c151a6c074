// Small questions about single words and commands.
#pragma once

#include "frontend/walk.h"

#include <optional>
#include <span>
#include <string>

namespace rc::driver {

using WordSpan = std::span<const ast::Word* const>;

/// The text of a word that is made of literals only.
std::optional<std::string> constantText(const ast::Word& word);

/// The same, unless it has wildcards.
std::optional<std::string> knownText(const ast::Word& word);

/// Null unless the word is one unquoted literal.
const ast::Literal* bareLiteral(const ast::Word& word);

/// Empty unless the word is one unquoted literal.
std::string_view bareText(const ast::Word& word);

/// The name in `$name`, `$name(n)`, `$#name` or `$"name`. Empty for any other word.
std::string_view variableName(const ast::Word& word);

/// The name in `$name` alone.
std::string_view plainVariable(const ast::Word& word);

/// Whether the word is `$#name`.
bool isCount(const ast::Word& word);

/// Digits, and at least one.
bool isNumber(std::string_view text);

/// The items of a list, or else the word itself, which must outlive the result.
WordSpan itemsOf(const ast::Word* const& word);

inline WordSpan argumentsOf(const ast::Simple& call) { return WordSpan(call.words).subspan(1); }

/// The simple command that this is, redirected or not. Otherwise null.
const ast::Simple* simpleIn(const ast::Command* command);

/// The `if` that a command is, or that its chain of `if not` ends in. Otherwise null.
const ast::If* finalIf(const ast::Command* command);

/// The body of an `if`, an `if not` or a loop. Otherwise null.
const ast::Command* controlledBy(const ast::Command& command);

/// The words of a call from the one that `builtin` and `exec` lead to.
WordSpan withoutLaunchers(WordSpan words);

/// For `. file args` and `rc file args`, the words from the file on. Otherwise none.
WordSpan scriptOperands(WordSpan words);

/// Whether `test` holds for the node or for one below it.
template <class Test> bool containsNode(const ast::Node& root, Test test) {
  bool found = false;
  ast::forEachNode(root, [&](const ast::Node& node) { found = found || test(node); });
  return found;
}

/// Whether the variable is read in the node or below it.
bool readsVariable(const ast::Node& root, std::string_view name);

constexpr bool holds(Range outer, Range inner) {
  return outer.begin <= inner.begin && inner.end <= outer.end;
}

} // namespace rc::driver
