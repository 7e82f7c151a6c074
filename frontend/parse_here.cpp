// Here documents: their markers, their text and the variables in it.
#include "frontend/here_text.h"
#include "frontend/parser.h"

#include <algorithm>
#include <utility>

namespace rc {
namespace {

std::string_view trimmed(std::string_view line) {
  constexpr std::string_view space = " \t\r";
  line.remove_prefix(std::min(line.find_first_not_of(space), line.size()));
  return line.substr(0, line.find_last_not_of(space) + 1);
}

/// `rest` starts at line `number`. One of its lines may only look like the marker.
std::string neverClosed(std::string_view marker, std::string_view rest, std::uint32_t number) {
  std::string message = "this here document is never closed by a line that holds only its marker";
  for (; !rest.empty(); ++number) {
    std::string_view line = rest.substr(0, rest.find('\n'));
    if (trimmed(line) == marker)
      return message + "; line " + std::to_string(number) + " has white space beside it";
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  return message;
}

} // namespace

// marker: WORD | QUOTED
ast::HereDocument* Parser::hereMarker() {
  if (!at(Kind::Word) && !at(Kind::Quoted))
    expected("a plain or quoted word", "'<<'");
  auto* here = arena_->make<ast::HereDocument>();
  here->marker = literal();
  if (at(Kind::Caret) || (token_.touching && token_.startsWord()))
    fail("the marker of a here document must be one plain or quoted word");
  unreadHere_.push_back(here);
  return here;
}

void Parser::readHereDocuments() {
  for (ast::HereDocument* here : std::exchange(unreadHere_, {})) {
    Scanner::Position start = scanner_.position();
    std::optional<Range> line = scanner_.rawLine();
    while (line && source_.text(*line) != here->marker->text)
      line = scanner_.rawLine();
    if (!line) {
      std::string_view rest = source_.text({start.offset, scanner_.position().offset});
      if (!std::exchange(ranOut_, true))
        report(here->marker->line, here->marker->range,
               neverClosed(here->marker->text, rest, start.line));
      return;
    }
    here->text = arena_->copy(source_.text({start.offset, line->begin}));
    here->range = {start.offset, scanner_.position().offset};
    here->content = interpolate(*here, start.line);
  }
}

ast::Word* Parser::interpolate(const ast::HereDocument& here, std::uint32_t line) {
  auto plain = [&](std::string_view piece) {
    auto offset = static_cast<std::uint32_t>(here.range.begin + (piece.data() - here.text.data()));
    auto* node = begin<ast::Literal>({.line = line, .range = {offset}});
    node->text = piece;
    node->quoted = true;
    node->range.end += piece.size();
    line += std::count(piece.begin(), piece.end(), '\n');
    return node;
  };
  if (here.marker->quoted)
    return plain(here.text);

  auto* concat = begin<ast::Concat>({.line = line});
  concat->range = here.range;
  auto addText = [&](std::string_view piece) { concat->parts.push_back(plain(piece)); };
  auto addVariable = [&](std::string_view name) {
    auto* variable = begin<ast::Variable>({.line = line});
    variable->form = ast::Variable::Form::Interpolated;
    variable->name = plain(name);
    variable->range = {variable->name->range.begin - 1, variable->name->range.end};
    concat->parts.push_back(variable);
  };
  splitHereText(here.text, addText, addVariable);
  return concat->parts.size() == 1 ? concat->parts.front() : concat;
}

} // namespace rc
