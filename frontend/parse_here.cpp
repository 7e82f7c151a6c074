// Here documents: their markers, their text and the variables in it.
#include "frontend/characters.h"
#include "frontend/parser.h"

#include <utility>

namespace rc {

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
      if (!std::exchange(ranOut_, true))
        report(here->marker->line, here->marker->range,
               "this here document is never closed by a line that holds only its marker");
      return;
    }
    here->text = arena_->copy(source_.text({start.offset, line->begin}));
    here->range = {start.offset, scanner_.position().offset};
    here->content = interpolate(*here, start.line);
  }
}

/// `$name` stands for its value, `$$` for a dollar, and one caret after a name for nothing.
ast::Word* Parser::interpolate(const ast::HereDocument& here, std::uint32_t line) {
  const std::string_view text = here.text;
  auto placeOf = [&](std::size_t offset) {
    return Token{.line = line, .range = {static_cast<std::uint32_t>(here.range.begin + offset)}};
  };
  auto plain = [&](std::size_t from, std::size_t to) {
    auto* node = begin<ast::Literal>(placeOf(from));
    node->text = text.substr(from, to - from);
    node->quoted = true;
    node->range.end = here.range.begin + to;
    return node;
  };
  if (here.marker->quoted)
    return plain(0, text.size());

  auto* concat = begin<ast::Concat>(placeOf(0));
  concat->range = here.range;
  std::size_t done = 0;
  // The text ends in a newline, so a dollar is never its last byte.
  for (std::size_t dollar = 0; (dollar = text.find('$', done)) != std::string_view::npos;) {
    bool doubled = text[dollar + 1] == '$';
    if (dollar + doubled > done)
      concat->parts.push_back(plain(done, dollar + doubled));
    for (char c : text.substr(done, dollar - done))
      line += c == '\n';
    done = dollar + 1 + doubled;
    if (doubled)
      continue;
    while (isNameByte(text[done]))
      ++done;
    if (done > dollar + 1) {
      auto* variable = begin<ast::Variable>(placeOf(dollar));
      variable->form = ast::Variable::Form::Interpolated;
      variable->name = plain(dollar + 1, done);
      variable->range.end = variable->name->range.end;
      concat->parts.push_back(variable);
    }
    done += text[done] == '^';
  }
  concat->parts.push_back(plain(done, text.size()));
  return concat->parts.size() == 1 ? concat->parts.front() : concat;
}

} // namespace rc
