// A script as the pieces of text that the formatter keeps. It changes only the gaps between them.
#pragma once

#include "frontend/script.h"

#include <optional>
#include <vector>

namespace rc::driver {

/// An indentation, as a number of tabs more than the line that holds the offset `anchor`.
struct Indentation {
  std::uint32_t anchor;
  std::uint32_t extra;
};

struct Piece {
  enum class Kind : std::uint8_t { Token, Comment, HereDocument };
  Kind kind = Kind::Token;
  Range range;
  /// `End` for the other kinds.
  Token::Kind token = Token::Kind::End;
  /// It is a redirection, and the next word is its file or marker.
  bool takesWord = false;

  // What the style decides.
  /// One space precedes it, if it does not start a line.
  bool spaced = false;
  /// Nothing for the left margin.
  std::optional<Indentation> indentation;
  /// It starts the body of a `case`, and so counts as indented even on the line of the label.
  bool startsCase = false;
};

using Pieces = std::vector<Piece>;

/// The pieces of a script without errors, up to the line of a top-level `exit`.
Pieces split(const Script& script);

/// The index of the first piece that starts at `offset` or later.
std::size_t indexAt(const Pieces& pieces, std::uint32_t offset);

/// Calls `action` on the nodes that the pieces make up, parents first.
void forEachFormattedNode(const Script& script,
                          const std::function<void(const ast::Node&)>& action);

/// Sets `Piece::spaced`: spacing.cpp
void chooseSpacing(const Script& script, Pieces& pieces);

/// Sets `Piece::indentation`: indentation.cpp
void chooseIndentation(const Script& script, Pieces& pieces);

} // namespace rc::driver
