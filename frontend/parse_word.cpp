// The productions for words.
#include "frontend/characters.h"
#include "frontend/parser.h"

#include <algorithm>

namespace rc {
namespace {

void inheritEffects(ast::Word& whole, const ast::Word& part) {
  whole.captures |= part.captures;
  whole.opensPipes |= part.opensPipes;
}

} // namespace

void Parser::append(ast::List& list, ast::Word* item) {
  list.items.push_back(item);
  list.wild |= item->wild;
  inheritEffects(list, *item);
}

// word: atom { ['^'] atom }, where the caret may be left out between atoms that touch
ast::Word* Parser::word(std::string_view after, Equals equals) {
  Token start = token_;
  ast::Concat* concat = nullptr;
  for (;;) {
    ast::Word* part = atom(after);
    bool endsAtEquals = at(Kind::Equals) && equals == Equals::EndsWord;
    bool touches = token_.touching && token_.startsWord() && !endsAtEquals;
    if (touches && (at(Kind::LeftParen) || (!concat && part->is<ast::List>())))
      fail("a list is joined to a word only by '^'; write one here, or a blank");
    bool more = touches || accept(Kind::Caret);
    if (!concat && !more)
      return part;
    if (!concat)
      concat = begin<ast::Concat>(start);
    concat->parts.push_back(part);
    concat->wild |= part->wild;
    inheritEffects(*concat, *part);
    if (!more)
      return finish(concat);
    after = "'^'";
  }
}

// words: { word }
ast::List* Parser::words(const Token& start) {
  auto* node = begin<ast::List>(start);
  while (token_.startsWord())
    append(*node, word(""));
  return finish(node);
}

// atom: literal | list | variable | capture | process
ast::Word* Parser::atom(std::string_view after) {
  if (at(Kind::Word) || at(Kind::Quoted) || at(Kind::Equals))
    return literal();
  if (!token_.startsWord())
    expected("a word", after);
  Nested nested(*this);
  switch (token_.kind) {
  case Kind::LeftParen:
    return list();
  case Kind::Backquote:
    return capture();
  case Kind::Process:
    return process();
  default:
    return variable();
  }
}

// literal: WORD | QUOTED | '='
ast::Literal* Parser::literal() {
  auto* node = begin<ast::Literal>(token_);
  std::string_view text = source_.text(token_.range);
  node->quoted = at(Kind::Quoted);
  if (node->quoted)
    text = text.substr(1, text.size() - 2);
  else
    node->wild = std::any_of(text.begin(), text.end(), isWildcard);

  if (node->quoted && text.find('\'') != std::string_view::npos) {
    std::string undoubled;
    for (std::size_t i = 0; i < text.size(); i += text[i] == '\'' ? 2 : 1)
      undoubled += text[i];
    node->text = arena_->copy(undoubled);
  } else {
    node->text = arena_->copy(text);
  }
  advance();
  return finish(node);
}

// list: '(' words ')'
ast::List* Parser::list() {
  Token opener = token_;
  ++openBrackets_;
  advance();
  ast::List* node = words(opener);
  close(opener, Kind::RightParen);
  return finish(node);
}

// variable: '$' atom [ list ] | '$#' atom | '$"' atom, where the list touches the atom
ast::Word* Parser::variable() {
  using Form = ast::Variable::Form;
  auto* node = begin<ast::Variable>(token_);
  node->form = at(Kind::Dollar) ? Form::Value : at(Kind::DollarCount) ? Form::Count : Form::Joined;
  constexpr std::string_view spellings[] = {"'$'", "'$#'", "'$\"'"};
  std::string_view spelling = spellings[static_cast<int>(node->form)];
  advance();
  if (!token_.startsWord())
    expected("a variable name", spelling);
  node->name = atom("");
  inheritEffects(*node, *node->name);
  if (at(Kind::LeftParen) && token_.touching) {
    if (node->form != Form::Value)
      fail(std::string(spelling) + " takes no subscript");
    node->subscripts = list();
    inheritEffects(*node, *node->subscripts);
  }
  return finish(node);
}

// capture: '`' [ word ] braces
ast::Word* Parser::capture() {
  auto* node = begin<ast::Capture>(token_);
  node->captures = true;
  advance();
  if (token_.startsWord()) {
    node->separators = word("");
    inheritEffects(*node, *node->separators);
  }
  node->body = braces("'`'");
  return finish(node);
}

// process: ('<' | '>' | '<>') braces
ast::Word* Parser::process() {
  using Operation = ast::Redirection::Operation;
  auto* node = begin<ast::Process>(token_);
  node->opensPipes = true;
  node->writable = token_.operation != Operation::Read;
  node->readable = !node->writable || token_.operation == Operation::ReadWrite;
  advance();
  node->body = braces("");
  return finish(node);
}

} // namespace rc
