#include "frontend/scanner.h"

#include "frontend/characters.h"

#include <utility>

namespace rc {

using Kind = Token::Kind;
using Operation = ast::Redirection::Operation;

void Scanner::beginCommand() {
  insideCommand_ = false;
  afterDollar_ = false;
  // Waiting for half of the text keeps the cost of moving the rest linear.
  if (source_.isStream() && at_.offset >= text_.size() / 2) {
    source_.forget(at_.offset);
    at_.offset = 0;
    text_ = source_.text();
  }
}

void Scanner::rewind(Position position) {
  at_ = position;
  afterDollar_ = false;
  while (comments_ && !comments_->empty() && comments_->back().begin >= position.offset)
    comments_->pop_back();
}

bool Scanner::readMore() {
  bool more = source_.readMore(std::exchange(insideCommand_, true));
  text_ = source_.text();
  return more && at_.offset < text_.size();
}

bool Scanner::accept(char c) {
  if (peek() != c)
    return false;
  ++at_.offset;
  return true;
}

void Scanner::skipToLineEnd() {
  for (char c = peek(); c != '\n' && c != '\0'; c = peek())
    ++at_.offset;
}

void Scanner::skipBlanks() {
  for (;;) {
    char c = peek();
    if (c == ' ' || c == '\t') {
      ++at_.offset;
    } else if (c == '\\' && peekSecond() == '\n') {
      at_.offset += 2;
      ++at_.line;
    } else {
      return;
    }
  }
}

std::optional<Range> Scanner::rawLine() {
  if (peek() == '\0')
    return std::nullopt;
  std::uint32_t begin = at_.offset;
  skipToLineEnd();
  Range line{begin, at_.offset};
  at_.line += accept('\n');
  return line;
}

Token Scanner::next() {
  Token token;
  std::uint32_t previousEnd = at_.offset;
  skipBlanks();
  insideCommand_ = true;
  if (peek() == '#') {
    std::uint32_t begin = at_.offset;
    skipToLineEnd();
    if (comments_)
      comments_->push_back({begin, at_.offset});
  }
  token.touching = at_.offset == previousEnd;
  token.line = at_.line;
  token.range.begin = at_.offset;
  token.kind = scan(token);
  token.range.end = at_.offset;
  afterDollar_ = token.kind >= Kind::Dollar && token.kind <= Kind::DollarQuote;
  return token;
}

Kind Scanner::scan(Token& token) {
  char c = peek();
  if (isWordByte(c))
    return word(afterDollar_);
  if (c == '\0')
    return Kind::End;
  ++at_.offset;
  switch (c) {
  case '\n':
    ++at_.line;
    return Kind::Newline;
  case '\'':
    return quoted(token);
  case '$':
    return accept('#') ? Kind::DollarCount : accept('"') ? Kind::DollarQuote : Kind::Dollar;
  case '&':
    return accept('&') ? Kind::AndAnd : Kind::Ampersand;
  case '|':
    return accept('|') ? Kind::OrOr : pipe(token);
  case '<':
  case '>':
    return redirection(token, c);
  case ';':
    return Kind::Semicolon;
  case '^':
    return Kind::Caret;
  case '=':
    return Kind::Equals;
  case '`':
    return Kind::Backquote;
  case '(':
    return Kind::LeftParen;
  case ')':
    return Kind::RightParen;
  case '{':
    return Kind::LeftBrace;
  default:
    return Kind::RightBrace;
  }
}

Kind Scanner::word(bool isName) {
  // The first byte of a name may be any that a word can hold.
  for (char c = peek();;) {
    // Backslashes pair up, so that only an odd one can continue the line.
    at_.offset += c == '\\' && peekSecond() == '\\' && !isName ? 2 : 1;
    c = peek();
    if (!(isName ? isNameByte(c) : isWordByte(c)) || (c == '\\' && peekSecond() == '\n'))
      return Kind::Word;
  }
}

Kind Scanner::quoted(Token& token) {
  for (char c = peek(); c != '\0'; c = peek()) {
    ++at_.offset;
    at_.line += c == '\n';
    if (c == '\'' && !accept('\''))
      return Kind::Quoted;
  }
  token.problem = "this quote is never closed";
  return Kind::Invalid;
}

bool Scanner::descriptor(Token& token, int& number) {
  std::string_view rest = text_.substr(at_.offset);
  std::uint64_t value = takeNumber(rest);
  std::uint32_t end = text_.size() - rest.size();
  if (end == std::exchange(at_.offset, end))
    return false;
  static_assert(maxDescriptor == 1023);
  if (value > maxDescriptor)
    token.problem = "descriptor number is too large; the limit is 1023";
  number = static_cast<int>(value);
  return true;
}

// pipe: '|' [ '[' output ']' | '[' input '=' output ']' ]
Kind Scanner::pipe(Token& token) {
  token.first = 1;
  if (!accept('['))
    return Kind::Pipe;
  bool valid = descriptor(token, token.first);
  if (valid && accept('=')) {
    token.second = token.first;
    valid = descriptor(token, token.first);
  }
  if (!valid || !accept(']'))
    token.problem = "expected '|[n]' or '|[m=n]'";
  return token.problem ? Kind::Invalid : Kind::Pipe;
}

// redirection: ('<' | '>' | '>>' | '<>' | '<<') [ '[' n ']' | '[' n '=' [m] ']' ]
Kind Scanner::redirection(Token& token, char arrow) {
  token.first = arrow == '>';
  if (arrow == '>')
    token.operation = accept('>') ? Operation::Append : Operation::Write;
  else
    token.operation = accept('<')   ? Operation::Here
                      : accept('>') ? Operation::ReadWrite
                                    : Operation::Read;
  if (accept('[')) {
    bool valid = descriptor(token, token.first);
    if (valid && accept('='))
      token.operation = descriptor(token, token.second) ? Operation::Copy : Operation::Close;
    if (!valid || !accept(']'))
      token.problem = "expected '[n]', '[m=n]' or '[n=]' after the arrow";
    if (token.problem)
      return Kind::Invalid;
  }
  if (token.operation >= Operation::Here)
    return Kind::Redirection;

  Position end = at_;
  skipBlanks();
  if (peek() == '{')
    return Kind::Process;
  at_ = end;
  return Kind::Redirection;
}

} // namespace rc
