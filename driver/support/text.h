// Small questions about source text, for the checks and the formatter.
#pragma once

#include "frontend/source.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rc::driver {

inline constexpr std::string_view blanks = " \t";

constexpr bool isBlank(char c) { return c == ' ' || c == '\t'; }

/// NUL outside the text, on either side.
constexpr char byteAt(std::string_view text, std::size_t offset) {
  return offset < text.size() ? text[offset] : '\0';
}

/// Whether `word` is among the words of a list that has one space between each two.
bool isOneOf(std::string_view word, std::string_view list);

/// Letters, digits and underscores, as sh's names are.
bool isIdentifier(std::string_view text);

/// A builtin, or a program that so many scripts call that its name is hardly a variable's.
bool isCommonCommand(std::string_view name);

/// In quotes for a message, and cut short if it is long.
std::string quote(std::string_view text);

/// The width of the blanks before `offset`, if nothing else precedes it on its line.
std::optional<std::size_t> indentationAt(std::string_view text, std::size_t offset);

/// The name of the program on the `#!` line, past a launcher such as env. Empty without one.
std::string_view interpreterOf(std::string_view text);

/// Whether the `#!` line names sh or one of its family.
bool isShScript(std::string_view text);

/// Both count from 1, and columns count bytes.
struct Position {
  std::uint32_t line;
  std::uint32_t column;
};

class LineTable {
public:
  explicit LineTable(std::string_view text);
  Position positionOf(std::uint32_t offset) const;

private:
  std::vector<std::uint32_t> starts_{0};
};

} // namespace rc::driver
