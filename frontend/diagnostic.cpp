#include "frontend/diagnostic.h"

#include "frontend/characters.h"

#include <algorithm>

namespace rc {
namespace {

/// How many bytes of a long line are shown on each side of the caret.
constexpr std::size_t context = 100;

std::size_t lineStart(std::string_view text, std::size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;
}

/// Control characters and invalid bytes would garble a terminal.
bool isPrintable(char32_t code) {
  return code == '\t' || (code >= ' ' && code < 0x7F) || (code >= 0xA0 && code <= 0x10FFFF);
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    Character c = firstCharacter(text);
    shown += isPrintable(c.code) ? text.substr(0, c.size) : "?";
    text.remove_prefix(c.size);
  }
  return shown;
}

/// One `mark` under each character of `text`. Tabs are repeated, so any tab width lines up.
std::string underline(std::string_view text, char mark) {
  std::string marks;
  for (; !text.empty(); text.remove_prefix(firstCharacter(text).size))
    marks += text.front() == '\t' ? '\t' : mark;
  return marks;
}

} // namespace

std::size_t columnOf(std::string_view text, std::size_t offset) {
  return offset - lineStart(text, offset) + 1;
}

std::string render(const Diagnostic& diagnostic, std::string_view file, const Source& source,
                   bool colour) {
  auto paint = [&](std::string_view style, const std::string& text) {
    return colour ? "\033[" + std::string(style) + "m" + text + "\033[0m" : text;
  };
  constexpr const char* labels[] = {"error: ", "warning: ", "note: "};
  constexpr const char* styles[] = {"1;31", "1;35", "1;36"};
  auto severity = static_cast<std::size_t>(diagnostic.severity);

  std::string_view text = source.text();
  std::size_t caret = diagnostic.range.begin;
  std::size_t start = lineStart(text, caret);
  std::size_t stop = std::min(text.find('\n', caret), text.size());
  std::size_t from = caret - std::min(caret - start, context);
  std::size_t to = std::min(stop, caret + context);
  std::size_t marked = std::clamp<std::size_t>(diagnostic.range.end, caret, to);

  std::string cut = from > start ? "..." : "";
  std::string marks = underline(text.substr(caret, marked - caret), '~');
  marks.replace(0, 1, "^");
  std::string margin = underline(cut, ' ') + underline(text.substr(from, caret - from), ' ');
  std::string advice;
  if (const auto& fix = diagnostic.replacement;
      fix && fix->size() <= context && fix->find('\n') == std::string::npos)
    advice = margin + paint("32", printable(*fix)) + "\n";
  std::string place = std::string(file) + ":" + std::to_string(diagnostic.line) + ":" +
                      std::to_string(caret - start + 1) + ": ";
  return paint("1", place) + paint(styles[severity], labels[severity]) +
         paint("1", printable(diagnostic.message)) + "\n" + cut +
         printable(text.substr(from, to - from)) + (to < stop ? "...\n" : "\n") + margin +
         paint("1;32", marks) + "\n" + advice;
}

} // namespace rc
