// A script as the pieces of text that the formatter keeps. It changes only the gaps between them.
#pragma once

#include "frontend/script.h"

#include <optional>
#include <vector>

namespace rc::driver {

inline constexpr std::size_t tabWidth = 8;

/// The column, from 0, that follows `text` if that starts at `column`. A character takes one.
std::size_t columnAfter(std::string_view text, std::size_t column);

/// An indentation, as a number of tabs more than the line that holds the offset `anchor`.
struct Indentation {
  std::uint32_t anchor;
  std::uint32_t extra;
};

/// The points of style on which a script may have a habit of its own.
enum class Choice : std::uint8_t {
  None,
  /// `if (`
  KeywordParenthesis,
  /// `) {`
  ParenthesisBrace,
  /// `fn name{`
  WordBrace,
  /// `{a; b}`
  BlockPadding,
  /// `` `{ a } ``
  WordPadding,
  /// `( a b )`
  ListPadding,
  /// `a|b`
  Pipe,
  /// `> file`
  Redirection,
  /// `name = value`
  Assignment,
  /// `a ^ b`
  Caret,
  /// The later lines of a pipeline stand flush with its first.
  PipelineIndentation,
};

struct Piece {
  enum class Kind : std::uint8_t { Token, Comment, HereDocument };
  Kind kind = Kind::Token;
  Range range;
  /// `End` for the other kinds.
  Token::Kind token = Token::Kind::End;
  /// It is a redirection, and the next word is its file or marker.
  bool takesWord = false;
  /// The gap before it is between `# rcc:fmt off` and `# rcc:fmt on`.
  bool isExempt = false;

  // What the style decides.
  /// One space precedes it, if it does not start a line.
  bool spaced = false;
  Choice choice = Choice::None;
  /// The blanks before it stay as they are, if it does not start a line.
  bool keepsGap = false;
  /// Nothing for the left margin.
  std::optional<Indentation> indentation;
  /// It starts the body of a `case`, and so counts as indented even on the line of the label.
  bool startsCase = false;
  /// The indentation of its line, which follows from the two above.
  std::uint32_t tabs = 0;
  /// If it starts a line: the piece of the line above that it stands under, in place of `tabs`.
  std::optional<std::size_t> guide;
};

using Pieces = std::vector<Piece>;

/// The pieces of a script without errors, up to the line of a top-level `exit`.
Pieces split(const Script& script);

/// Whether the comment is `# rcc:fmt STATE`.
bool turnsFormatting(std::string_view comment, std::string_view state);

/// The index of the first piece that starts at `offset` or later.
std::size_t indexAt(const Pieces& pieces, std::uint32_t offset);

/// Whether `right` starts a line only because `left`'s ends with a backslash or an operator.
bool continuesCommand(std::string_view text, const Piece& left, const Piece& right);

/// Calls `action` on the nodes that the pieces make up, parents first.
void forEachFormattedNode(const Script& script,
                          const std::function<void(const ast::Node&)>& action);

/// Sets `Piece::spaced` and `Piece::choice`: spacing.cpp
void chooseSpacing(const Script& script, Pieces& pieces);

/// Sets `Piece::indentation`: indentation.cpp
void chooseIndentation(const Script& script, Pieces& pieces);

/// Takes back the decisions that go against a habit of the script: habits.cpp
void keepHabits(const Script& script, Pieces& pieces);

/// Sets `Piece::tabs`: indentation.cpp
void countTabs(const Script& script, Pieces& pieces);

/// Sets `Piece::keepsGap` in tables, and `Piece::guide`: alignment.cpp
void findAlignment(const Script& script, Pieces& pieces);

} // namespace rc::driver
