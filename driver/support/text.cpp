#include "driver/support/text.h"

#include "frontend/characters.h"
#include "frontend/interpreter_line.h"

#include <algorithm>

namespace rc::driver {

bool isOneOf(std::string_view word, std::string_view list) {
  for (std::size_t at = 0; !word.empty() && (at = list.find(word, at)) != list.npos; ++at)
    if ((at == 0 || list[at - 1] == ' ') && list.substr(at, list.find(' ', at) - at) == word)
      return true;
  return false;
}

bool isIdentifier(std::string_view text) {
  return !text.empty() &&
         std::all_of(text.begin(), text.end(), [](char c) { return c != '*' && isNameByte(c); });
}

bool isCommonCommand(std::string_view name) {
  return isOneOf(name, "awk cat cd cut date echo egrep eval exec exit expr fgrep grep hostname ls "
                       "mktemp printf pwd sed seq sort test tr uname wc whoami");
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::size_t size = 0;
  while (size < text.size() && size < longest && text[size] != '\n')
    size += firstCharacter(text.substr(size)).size;
  return "'" + std::string(text.substr(0, size)) + (size < text.size() ? "...'" : "'");
}

std::optional<std::size_t> indentationAt(std::string_view text, std::size_t offset) {
  std::size_t start = text.substr(0, offset).find_last_not_of(blanks) + 1;
  if (start > 0 && text[start - 1] != '\n')
    return std::nullopt;
  constexpr std::size_t tabWidth = 8;
  std::size_t width = 0;
  for (char c : text.substr(start, offset - start))
    width += c == '\t' ? tabWidth - width % tabWidth : 1;
  return width;
}

std::string_view interpreterOf(std::string_view text) {
  InterpreterLine line(text);
  for (;;)
    if (const std::string_view name = line.nextProgram(); !isOneOf(name, "env 9"))
      return name;
}

bool isShScript(std::string_view text) {
  return isOneOf(interpreterOf(text), "sh ash bash dash ksh mksh zsh");
}

LineTable::LineTable(std::string_view text) {
  for (std::size_t at = 0; (at = text.find('\n', at)) != text.npos;)
    starts_.push_back(++at);
}

Position LineTable::positionOf(std::uint32_t offset) const {
  auto next = std::upper_bound(starts_.begin(), starts_.end(), offset);
  return {static_cast<std::uint32_t>(next - starts_.begin()), offset - next[-1] + 1};
}

} // namespace rc::driver
