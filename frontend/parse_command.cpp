// The productions for commands.
#include "frontend/keywords.h"
#include "frontend/parser.h"

#include <span>

namespace rc {

using Operation = ast::Redirection::Operation;

namespace {

/// Null unless the command is `case patterns`.
const ast::Simple* asLabel(const ast::Command* command) {
  const auto* label = command ? command->as<ast::Simple>() : nullptr;
  return label && ast::isBareWord(*label->words.front(), "case") ? label : nullptr;
}

} // namespace

// command: pipeline { ('&&' | '||') pipeline }
ast::Command* Parser::command() {
  Token start = token_;
  ast::Command* first = pipeline();
  if (!at(Kind::AndAnd) && !at(Kind::OrOr))
    return first;
  auto* chain = begin<ast::AndOr>(start);
  chain->first = first;
  while (at(Kind::AndAnd) || at(Kind::OrOr)) {
    Token op = token_;
    advance();
    skipNewlinesAfterOperator();
    chain->links.push_back({op.kind == Kind::AndAnd, pipeline(), op.range});
  }
  return finish(chain);
}

// pipeline: stage { PIPE stage }
ast::Command* Parser::pipeline() {
  Token start = token_;
  ast::Command* last = stage();
  if (!at(Kind::Pipe))
    return last;
  auto* chain = begin<ast::Pipeline>(start);
  while (at(Kind::Pipe)) {
    chain->stages.push_back({last, token_.first, token_.second, token_.range});
    advance();
    skipNewlinesAfterOperator();
    last = stage();
  }
  chain->last = last;
  return finish(chain);
}

// stage: keywordCommand | leadingRedirections | bracedCommand | assignment | simple | nothing
ast::Command* Parser::stage() {
  if (atAnyKeyword())
    return keywordCommand();
  if (at(Kind::Redirection))
    return leadingRedirections();
  if (at(Kind::LeftBrace))
    return bracedCommand();
  return token_.startsWord() ? simpleOrAssignment() : nullptr;
}

bool Parser::atAnyKeyword() const {
  if (!at(Kind::Word))
    return false;
  return isKeyword(source_.text(token_.range));
}

ast::Command* Parser::keywordCommand() {
  if (atKeyword("~"))
    return matchCommand();
  if (atKeyword("fn"))
    return functionCommand();
  if (atKeyword("switch"))
    return switchCommand();
  Nested nested(*this);
  if (atKeyword("if"))
    return ifCommand();
  if (atKeyword("for"))
    return forCommand();
  if (atKeyword("while"))
    return whileCommand();
  return atKeyword("!") ? prefixCommand<ast::Not>() : prefixCommand<ast::Subshell>();
}

// controlled: { NEWLINE } command
ast::Command* Parser::controlledCommand() {
  skipNewlines();
  return command();
}

// prefixCommand: ('!' | '@') pipeline
template <class T> ast::Command* Parser::prefixCommand() {
  auto* node = begin<T>(token_);
  advance();
  node->body = pipeline();
  return finish(node);
}

// ifCommand: 'if' '(' sequence ')' controlled | 'if' 'not' controlled
ast::Command* Parser::ifCommand() {
  Token start = token_;
  advance();
  if (atKeyword("not")) {
    auto* node = begin<ast::IfNot>(start);
    advance();
    node->body = controlledCommand();
    return finish(node);
  }
  auto* node = begin<ast::If>(start);
  node->condition = enclosed(Kind::LeftParen, Kind::RightParen, "'if'");
  node->body = controlledCommand();
  return finish(node);
}

// whileCommand: 'while' '(' sequence ')' controlled
ast::Command* Parser::whileCommand() {
  auto* node = begin<ast::While>(token_);
  advance();
  node->condition = enclosed(Kind::LeftParen, Kind::RightParen, "'while'");
  node->body = controlledCommand();
  return finish(node);
}

// forCommand: 'for' '(' word [ 'in' words ] ')' controlled
ast::Command* Parser::forCommand() {
  auto* node = begin<ast::For>(token_);
  advance();
  Token opener = token_;
  if (!accept(Kind::LeftParen))
    expected("'('", "'for'");
  ++openBrackets_;
  node->name = word("'for('");
  if (atKeyword("in")) {
    advance();
    node->words = words(token_);
    // `in` and `in ()` are one tree, because whatis prints the first as the second.
    const auto& items = node->words->items;
    if (items.size() == 1 && items[0]->is<ast::List>() && items[0]->as<ast::List>()->items.empty())
      node->words->items.clear();
  } else if (token_.startsWord()) {
    expected("'in' or ')'", "the loop variable");
  }
  close(opener, Kind::RightParen);
  node->body = controlledCommand();
  return finish(node);
}

// switchCommand: 'switch' word { NEWLINE } '{' { 'case' words sequence } '}'
//
// `case` is no keyword: it is a simple command at the top level of the braces.
ast::Command* Parser::switchCommand() {
  Token start = token_;
  auto* node = begin<ast::Switch>(start);
  advance();
  node->subject = word("'switch'");
  skipNewlines();
  std::size_t errorsBefore = errors_.size();
  ast::Block* body = braces("the subject of 'switch'");
  for (ast::Command* command : body->commands) {
    if (const ast::Simple* label = asLabel(command)) {
      Token place{.line = label->line, .range = label->range};
      auto* patterns = begin<ast::List>(place);
      patterns->range = label->range;
      for (ast::Word* pattern : std::span(label->words).subspan(1))
        append(*patterns, pattern);
      place.range.begin = label->range.end;
      node->cases.push_back({patterns, begin<ast::Block>(place)});
    } else if (!node->cases.empty()) {
      node->cases.back().body->commands.push_back(command);
      node->cases.back().body->range.end = command->range.end;
    } else if (errors_.size() == errorsBefore) {
      const auto* pipeline = command->as<ast::Pipeline>();
      const auto* stage = pipeline ? &pipeline->stages.front() : nullptr;
      if (stage && asLabel(stage->command))
        report(command->line, stage->pipe,
               "this '|' starts a pipeline; the patterns of a 'case' are separated by blanks");
      else
        report(command->line, command->range, "a switch must start with 'case'");
    }
  }
  if (node->cases.empty() && errors_.size() == errorsBefore)
    report(start.line, start.range, "this switch has no 'case'");
  return finish(node);
}

// functionCommand: 'fn' words [ braces ]
ast::Command* Parser::functionCommand() {
  auto* node = begin<ast::Function>(token_);
  advance();
  node->names = words(token_);
  if (at(Kind::LeftBrace))
    node->body = braces("");
  return finish(node);
}

// matchCommand: '~' word words
ast::Command* Parser::matchCommand() {
  auto* node = begin<ast::Match>(token_);
  advance();
  node->subject = word("'~'");
  node->patterns = words(token_);
  return finish(node);
}

ast::Command* Parser::simpleOrAssignment() {
  Token start = token_;
  ast::Word* first = word("", Equals::EndsWord);
  return at(Kind::Equals) ? assignment(start, first) : simple(start, first);
}

// assignment: word '=' word pipeline
ast::Command* Parser::assignment(const Token& start, ast::Word* name) {
  auto* node = begin<ast::Assign>(start);
  advance();
  node->bindings.push_back({name, word("'='")});
  Nested nested(*this);
  node->body = pipeline();
  if (node->body && node->body->is<ast::Assign>()) {
    const auto& rest = *node->body->as<ast::Assign>();
    node->bindings.insert(node->bindings.end(), rest.bindings.begin(), rest.bindings.end());
    node->body = rest.body;
  }
  return finish(node);
}

// simple: word { word | redirection }
ast::Command* Parser::simple(const Token& start, ast::Word* first) {
  auto* node = begin<ast::Simple>(start);
  ast::Redirect* redirect = nullptr;
  node->words.push_back(first);
  for (;;) {
    if (token_.startsWord())
      node->words.push_back(word(""));
    else if (at(Kind::Redirection))
      redirection(redirect);
    else
      break;
  }
  node->range.end = node->words.back()->range.end;
  complete(node);
  if (!redirect)
    return node;
  redirect->body = node;
  redirect->line = node->line;
  redirect->range.begin = node->range.begin;
  return finish(redirect);
}

// leadingRedirections: redirection { redirection } pipeline
ast::Command* Parser::leadingRedirections() {
  ast::Redirect* node = nullptr;
  do
    redirection(node);
  while (at(Kind::Redirection));
  Nested nested(*this);
  node->body = pipeline();
  if (node->body && node->body->is<ast::Redirect>()) {
    const auto& rest = *node->body->as<ast::Redirect>();
    node->redirections.insert(node->redirections.end(), rest.redirections.begin(),
                              rest.redirections.end());
    node->body = rest.body;
  }
  return finish(node);
}

// bracedCommand: braces { redirection }
ast::Command* Parser::bracedCommand() {
  ast::Block* block = braces("");
  ast::Redirect* redirect = nullptr;
  while (at(Kind::Redirection))
    redirection(redirect);
  if (!redirect)
    return block;
  redirect->body = block;
  redirect->line = block->line;
  redirect->range.begin = block->range.begin;
  return finish(redirect);
}

// redirection: REDIRECTION word | '<<' marker | COPY | CLOSE
void Parser::redirection(ast::Redirect*& redirect) {
  if (!redirect)
    redirect = begin<ast::Redirect>(token_);
  ast::Redirection parsed{.operation = token_.operation,
                          .descriptor = token_.first,
                          .original = token_.second,
                          .line = token_.line,
                          .range = token_.range};
  advance();
  if (parsed.operation == Operation::Here) {
    parsed.here = hereMarker();
  } else if (parsed.operation < Operation::Here) {
    if (!token_.startsWord())
      expected("a file name", "'" + std::string(source_.text(parsed.range)) + "'");
    parsed.file = word("");
  }
  parsed.range.end = previousEnd_;
  redirect->redirections.push_back(parsed);
}

} // namespace rc
