// A recursive-descent parser that gives one top-level command at a time.
#pragma once

#include "frontend/ast.h"
#include "frontend/diagnostic.h"
#include "frontend/scanner.h"

#include <optional>
#include <vector>

namespace rc {

/// How deeply commands and words may nest. Everything that walks a tree relies on this bound.
inline constexpr int maxNesting = 4000;

/// A top-level command: what rc reads before it runs anything.
struct Line {
  enum class Outcome : std::uint8_t {
    Parsed,
    /// The input ended inside the command. More text might complete it.
    Incomplete,
    Failed,
    /// There was nothing left to read.
    End,
  };
  Outcome outcome = Outcome::End;
  /// Null unless parsed. A blank line is an empty block.
  const ast::Block* commands = nullptr;
  /// What could be made of a line that did not parse, after `Parser::keepBrokenTrees`. Brackets
  /// that are never closed reach to the end of the text, and other mistakes are `ast::Error`s.
  const ast::Block* recovered = nullptr;
  /// All the text that was read, here documents and the last newline included.
  Range range;
  std::vector<Diagnostic> errors;
};

class Parser {
public:
  explicit Parser(Source& source) : source_(source), scanner_(source) {}

  /// After an error, the next call resumes at the following top-level command.
  Line parseLine(ast::Arena& arena);

  /// Whether the text is known to be used up. For a stream, only `parseLine` can tell.
  bool atEnd() const {
    return !source_.isStream() && scanner_.position().offset == source_.text().size();
  }

  void keepComments(std::vector<Range>& comments) { scanner_.keepComments(comments); }
  void keepBrokenTrees() { keepsBrokenTrees_ = true; }

private:
  using Kind = Token::Kind;
  /// Thrown to the nearest sequence of commands, which skips to where it can resume.
  struct Abandon {};
  class Nested;

  // Lines, sequences and recovery: parser.cpp
  Line attemptLine();
  void sequence(ast::Block& block, Kind closer);
  void skipCommand(Kind closer, int openBrackets);
  void noteComplete(ast::Node* node);
  ast::Error* salvage(const Token& start);
  ast::Block* enclosed(Kind opener, Kind closer, std::string_view after);
  ast::Block* braces(std::string_view after);
  void checkIfNot(const ast::Block& block, bool afterIf);

  // Commands: parse_command.cpp
  ast::Command* command();
  ast::Command* pipeline();
  ast::Command* stage();
  ast::Command* keywordCommand();
  ast::Command* ifCommand();
  ast::Command* forCommand();
  ast::Command* whileCommand();
  ast::Command* switchCommand();
  ast::Command* functionCommand();
  ast::Command* matchCommand();
  ast::Command* controlledCommand();
  template <class T> ast::Command* prefixCommand();
  ast::Command* simpleOrAssignment();
  ast::Command* assignment(const Token& start, ast::Word* name);
  ast::Command* simple(const Token& start, ast::Word* first);
  ast::Command* leadingRedirections();
  ast::Command* bracedCommand();
  void redirection(ast::Redirect*& redirect);

  // Words: parse_word.cpp
  enum class Equals : std::uint8_t { IsText, EndsWord };
  ast::Word* word(std::string_view after, Equals equals = Equals::IsText);
  ast::List* words(const Token& start);
  ast::Word* atom(std::string_view after);
  ast::Literal* literal();
  ast::List* list();
  ast::Word* variable();
  ast::Word* capture();
  ast::Word* process();
  static void append(ast::List& list, ast::Word* item);

  // Here documents: parse_here.cpp
  ast::HereDocument* hereMarker();
  void readHereDocuments();
  ast::Word* interpolate(const ast::HereDocument& here, std::uint32_t line);

  // Tokens and errors: parser.cpp
  void advance();
  bool at(Kind kind) const { return token_.kind == kind; }
  bool atKeyword(std::string_view keyword) const {
    return at(Kind::Word) && source_.text(token_.range) == keyword;
  }
  bool atAnyKeyword() const;
  bool accept(Kind kind);
  void skipNewlines();
  void skipNewlinesAfterOperator();
  void report(std::uint32_t line, Range range, std::string message);
  [[noreturn]] void fail(std::string message);
  [[noreturn]] void expected(std::string_view what, std::string_view after);
  void reportUnclosed(const Token& opener);
  void close(const Token& opener, Kind closer);

  template <class T> T* begin(const Token& start) {
    T* node = arena_->make<T>();
    node->kind = T::staticKind;
    node->line = start.line;
    node->range = {start.range.begin, start.range.begin};
    return node;
  }
  template <class T> T* finish(T* node) {
    node->range.end = std::max(previousEnd_, node->range.begin);
    return complete(node);
  }
  template <class T> T* complete(T* node) {
    if (keepsBrokenTrees_) [[unlikely]]
      noteComplete(node);
    return node;
  }

  Source& source_;
  Scanner scanner_;
  ast::Arena* arena_ = nullptr;
  Token token_;
  std::uint32_t previousEnd_ = 0;
  int nesting_ = 0;
  /// Parentheses and braces that were opened and not yet closed.
  int openBrackets_ = 0;
  std::vector<Diagnostic> errors_;
  bool ranOut_ = false;
  /// The previous line lets this one start with `if not`.
  bool afterIf_ = false;
  bool keepsBrokenTrees_ = false;
  /// The finished nodes of this line that have no finished parent, in the order of the text.
  std::vector<ast::Node*> complete_;

  std::vector<ast::HereDocument*> unreadHere_;
  /// The text of here documents waits for the end of the top-level command.
  bool deferHere_ = false;
  /// Some text was read before that end, so deferring it would read differently.
  bool readHereEarly_ = false;
};

/// Counts one level of nesting for as long as it lives.
class Parser::Nested {
public:
  explicit Nested(Parser& parser);
  Nested(const Nested&) = delete;
  ~Nested() { --parser_.nesting_; }

private:
  Parser& parser_;
};

} // namespace rc
