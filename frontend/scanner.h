// Source text to tokens.
#pragma once

#include "frontend/ast.h"
#include "frontend/source.h"

#include <optional>
#include <vector>

namespace rc {

/// The highest descriptor that a script may name.
inline constexpr int maxDescriptor = 1023;

struct Token {
  enum class Kind : std::uint8_t {
    End,
    Newline,
    Semicolon,
    Ampersand,
    AndAnd,
    OrOr,
    Pipe,
    LeftParen,
    RightParen,
    LeftBrace,
    RightBrace,
    Caret,
    Redirection,
    /// Text that cannot be a token; `problem` says why.
    Invalid,
    // The rest can start a word.
    Word,
    Quoted,
    Equals,
    Dollar,
    DollarCount,
    DollarQuote,
    Backquote,
    /// A redirection operator in front of a brace.
    Process,
  };

  Kind kind = Kind::End;
  /// No blank separates it from the token before.
  bool touching = false;
  ast::Redirection::Operation operation{};
  std::uint32_t line = 0;
  Range range;
  /// The numbers of `>[first=second]` or `|[second=first]`, defaults filled in.
  int first = 0;
  int second = 0;
  const char* problem = nullptr;

  bool startsWord() const { return kind >= Kind::Word || kind == Kind::LeftParen; }
};

/// Never looks past the newline that ends a token's line, so that a terminal is not read early.
class Scanner {
public:
  struct Position {
    std::uint32_t offset = 0;
    std::uint32_t line = 1;
  };

  explicit Scanner(Source& source) : source_(source), text_(source.text()) {}

  /// Forgets the stream text read so far, and asks for the next line as the start of a command.
  void beginCommand();
  Token next();
  /// The next line without its newline, for a here document. Nothing at the end of the input.
  std::optional<Range> rawLine();

  Position position() const { return at_; }
  void rewind(Position position);
  /// Scanning stopped at a NUL byte, not at the end of the text.
  bool stoppedAtNul() const { return at_.offset < text_.size() && text_[at_.offset] == '\0'; }
  /// Has the ranges of comments appended to `comments`.
  void keepComments(std::vector<Range>& comments) { comments_ = &comments; }

private:
  /// NUL at the end of the input.
  char peek() { return at_.offset < text_.size() || readMore() ? text_[at_.offset] : '\0'; }
  char peekSecond() const { return at_.offset + 1 < text_.size() ? text_[at_.offset + 1] : '\0'; }
  bool accept(char c);
  bool readMore();
  void skipToLineEnd();
  void skipBlanks();
  Token::Kind scan(Token& token);
  Token::Kind word(bool isName);
  Token::Kind quoted(Token& token);
  Token::Kind pipe(Token& token);
  Token::Kind redirection(Token& token, char arrow);
  bool descriptor(Token& token, int& number);

  Source& source_;
  std::string_view text_;
  Position at_;
  bool afterDollar_ = false;
  bool insideCommand_ = false;
  std::vector<Range>* comments_ = nullptr;
};

} // namespace rc
