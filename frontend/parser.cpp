// Lines, sequences of commands, and recovery from errors.
#include "frontend/parser.h"

#include "frontend/annotate.h"

#include <algorithm>

namespace rc {
namespace {

/// Beyond this many errors in one command, the rest only echo the first.
constexpr std::size_t maxErrors = 100;

/// Whether an `if not` may follow.
bool endsInIf(const ast::Command* command) {
  while (command && command->is<ast::IfNot>())
    command = command->as<ast::IfNot>()->body;
  return command && command->is<ast::If>();
}

/// A file whose lines end in CR is one line to rc, and does nothing if it starts with a comment.
std::size_t firstCrOfOldMacText(std::string_view line) {
  if (line.ends_with('\n') || !(line.starts_with('#') || line.ends_with('\r')) ||
      line.find('\n') != std::string_view::npos)
    return std::string_view::npos;
  return line.substr(0, line.size() - 1).find('\r');
}

std::string_view spelling(Token::Kind bracket) {
  constexpr std::string_view spellings[] = {"'('", "')'", "'{'", "'}'"};
  return spellings[static_cast<int>(bracket) - static_cast<int>(Token::Kind::LeftParen)];
}

} // namespace

Parser::Nested::Nested(Parser& parser) : parser_(parser) {
  if (parser.nesting_ == maxNesting)
    parser.fail("nesting is too deep; the limit is " + std::to_string(maxNesting) + " levels");
  ++parser.nesting_;
}

Line Parser::parseLine(ast::Arena& arena) {
  arena_ = &arena;
  scanner_.beginCommand();
  Scanner::Position start = scanner_.position();
  deferHere_ = false;
  Line line = attemptLine();

  // Old Plan 9 scripts put the text of a here document after the whole command.
  if (!line.errors.empty() && readHereEarly_ && !source_.isStream()) {
    Scanner::Position end = scanner_.position();
    scanner_.rewind(start);
    deferHere_ = true;
    if (Line second = attemptLine(); second.errors.empty())
      line = std::move(second);
    else
      scanner_.rewind(end);
  }

  if (!line.errors.empty()) {
    afterIf_ = true;
  } else if (line.commands && !line.commands->commands.empty()) {
    // plan9port looks at the line's first command, and scripts have come to rely on it.
    afterIf_ = endsInIf(line.commands->commands.front()) || //
               endsInIf(line.commands->commands.back());
  }
  return line;
}

// line: sequence (NEWLINE | END)
Line Parser::attemptLine() {
  errors_.clear();
  unreadHere_.clear();
  complete_.clear();
  ranOut_ = readHereEarly_ = false;
  nesting_ = openBrackets_ = 0;

  Line line;
  line.range.begin = previousEnd_ = scanner_.position().offset;
  token_ = scanner_.next();
  bool empty = at(Kind::End);
  auto* block = begin<ast::Block>(token_);
  sequence(*block, Kind::Newline);
  finish(block);
  if (errors_.empty())
    checkIfNot(*block, afterIf_);
  readHereDocuments();
  line.range.end = scanner_.position().offset;

  if ((at(Kind::End) || ranOut_) && scanner_.stoppedAtNul()) {
    errors_.clear();
    ranOut_ = false;
    report(scanner_.position().line, {line.range.end, line.range.end + 1},
           "NUL byte in the script; is this a UTF-16 or a binary file?");
    // Nothing after it is likely to be rc.
    scanner_.rewind({static_cast<std::uint32_t>(source_.text().size()), scanner_.position().line});
  }

  if (std::size_t cr = firstCrOfOldMacText(source_.text(line.range));
      cr != std::string_view::npos && block->line == 1) {
    errors_.clear();
    ranOut_ = false;
    auto offset = static_cast<std::uint32_t>(line.range.begin + cr);
    report(1, {offset, offset + 1}, "lines end in a bare CR; convert them to LF or CRLF");
  }

  if (!errors_.empty()) {
    line.outcome = ranOut_ && errors_.size() == 1 ? Line::Outcome::Incomplete //
                                                  : Line::Outcome::Failed;
    line.errors = std::move(errors_);
    line.recovered = keepsBrokenTrees_ ? block : nullptr;
  } else if (!empty) {
    annotate(*block);
    line.outcome = Line::Outcome::Parsed;
    line.commands = block;
  }
  return line;
}

// sequence: command { (';' | '&' | NEWLINE) command }
void Parser::sequence(ast::Block& block, Kind closer) {
  const int openBrackets = openBrackets_;
  for (;;) {
    Token start = token_;
    try {
      ast::Command* parsed = command();
      bool separated = accept(Kind::Ampersand);
      if (separated) {
        auto* background = begin<ast::Background>(start);
        background->body = parsed;
        parsed = finish(background);
      }
      if (parsed)
        block.commands.push_back(parsed);
      if (separated)
        continue;
      if (at(closer) || at(Kind::End))
        return;
      if (accept(Kind::Semicolon) || accept(Kind::Newline))
        continue;
      start = token_;
      expected("", "");
    } catch (const Abandon&) {
      // A person at a terminal should hear of a mistake without having to finish the command.
      if (source_.isStream() && closer != Kind::Newline)
        throw;
      skipCommand(closer, openBrackets);
      if (keepsBrokenTrees_)
        block.commands.push_back(salvage(start));
    }
  }
}

void Parser::noteComplete(ast::Node* node) {
  while (!complete_.empty() && complete_.back()->range.begin >= node->range.begin)
    complete_.pop_back();
  complete_.push_back(node);
}

/// Stands for the text from `start` on, which was given up.
ast::Error* Parser::salvage(const Token& start) {
  auto* error = begin<ast::Error>(start);
  auto first = std::partition_point(complete_.begin(), complete_.end(), [&](const ast::Node* node) {
    return node->range.begin < start.range.begin;
  });
  error->parts.assign(first, complete_.end());
  return finish(error);
}

/// Skips to the end of the line or the closer, and over any braces that open on the way.
void Parser::skipCommand(Kind closer, int openBrackets) {
  int parentheses = openBrackets_ - openBrackets;
  int braces = 0;
  for (; !at(Kind::End); advance()) {
    if (at(Kind::Newline) && (braces == 0 || source_.isStream()))
      break;
    if (at(closer) && braces == 0 && (closer == Kind::RightBrace || parentheses <= 0))
      break;
    parentheses += at(Kind::LeftParen) - at(Kind::RightParen);
    braces = std::max(0, braces + at(Kind::LeftBrace) - at(Kind::RightBrace));
  }
  openBrackets_ = openBrackets;
}

ast::Block* Parser::enclosed(Kind opener, Kind closer, std::string_view after) {
  if (!at(opener))
    expected(spelling(opener), after);
  Nested nested(*this);
  Token start = token_;
  auto* block = begin<ast::Block>(start);
  block->braced = opener == Kind::LeftBrace;
  ++openBrackets_;
  advance();
  std::size_t errorsBefore = errors_.size();
  sequence(*block, closer);
  if (errors_.size() == errorsBefore)
    checkIfNot(*block, false);
  // Nothing is left to skip, so the commands around an unfinished block can still be finished.
  if (at(Kind::End))
    reportUnclosed(start);
  else
    close(start, closer);
  return finish(block);
}

// braces: '{' sequence '}'
ast::Block* Parser::braces(std::string_view after) {
  return enclosed(Kind::LeftBrace, Kind::RightBrace, after);
}

void Parser::reportUnclosed(const Token& opener) {
  if (!ranOut_)
    report(opener.line, opener.range,
           "this " + std::string(spelling(opener.kind)) + " is " +
               (at(Kind::End) ? "never closed" : "not closed on its line"));
  ranOut_ = at(Kind::End);
}

void Parser::close(const Token& opener, Kind closer) {
  if (at(Kind::End) || at(Kind::Newline)) {
    reportUnclosed(opener);
    throw Abandon();
  }
  if (!accept(closer))
    expected(spelling(closer), "");
  --openBrackets_;
}

void Parser::checkIfNot(const ast::Block& block, bool afterIf) {
  for (const ast::Command* command : block.commands) {
    if (command->is<ast::IfNot>() && !afterIf)
      report(command->line, {command->range.begin, command->range.begin + 2},
             "'if not' does not follow 'if(...)'");
    afterIf = endsInIf(command);
  }
}

void Parser::advance() {
  previousEnd_ = token_.range.end;
  if (at(Kind::Newline) && !unreadHere_.empty() && !deferHere_) {
    readHereEarly_ = true;
    readHereDocuments();
  }
  token_ = scanner_.next();
}

bool Parser::accept(Kind kind) {
  if (!at(kind))
    return false;
  advance();
  return true;
}

void Parser::skipNewlines() {
  while (accept(Kind::Newline)) {
  }
}

/// The line goes on after `|`, `&&` and `||`, so here documents wait.
void Parser::skipNewlinesAfterOperator() {
  while (at(Kind::Newline))
    token_ = scanner_.next();
}

void Parser::report(std::uint32_t line, Range range, std::string message) {
  if (errors_.size() < maxErrors)
    errors_.push_back({Diagnostic::Severity::Error, line, range, std::move(message)});
}

void Parser::fail(std::string message) {
  if (!ranOut_)
    report(token_.line, token_.range, std::move(message));
  ranOut_ = ranOut_ || at(Kind::End) ||
            (at(Kind::Invalid) && source_.text(token_.range).starts_with('\''));
  throw Abandon();
}

void Parser::expected(std::string_view what, std::string_view after) {
  if (at(Kind::Invalid))
    fail(token_.problem);
  constexpr std::size_t longest = 24;
  std::string_view text = source_.text(token_.range);
  std::string found(text.substr(0, std::min(text.find('\n'), longest)));
  if (found.size() < text.size())
    found += "...";
  if (at(Kind::End) || at(Kind::Newline))
    found = at(Kind::End) ? "the end of the file" : "the end of the line";
  else if (!at(Kind::Quoted))
    found = "'" + found + "'";
  if (what.empty())
    fail("unexpected " + found);
  fail("expected " + std::string(what) + (after.empty() ? "" : " after ") + std::string(after) +
       ", found " + found);
}

} // namespace rc
