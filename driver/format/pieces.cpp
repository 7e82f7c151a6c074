#include "driver/format/pieces.h"

#include "frontend/characters.h"
#include "frontend/walk.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <unordered_map>

namespace rc::driver {
namespace {

void markExemptions(const Source& source, Pieces& pieces) {
  bool isOff = false;
  for (Piece& piece : pieces) {
    piece.isExempt = isOff;
    if (piece.kind == Piece::Kind::Comment)
      isOff = turnsFormatting(source.text(piece.range), isOff ? "on" : "off") != isOff;
  }
}

} // namespace

std::size_t columnAfter(std::string_view text, std::size_t column) {
  for (; !text.empty(); text.remove_prefix(firstCharacter(text).size))
    column = text[0] == '\n' ? 0 : column + (text[0] == '\t' ? tabWidth - column % tabWidth : 1);
  return column;
}

bool turnsFormatting(std::string_view comment, std::string_view state) {
  llvm::StringRef words = llvm::StringRef(comment).ltrim("# \t");
  return words.consume_front("rcc:fmt") &&
         words.ltrim().take_while(llvm::isAlpha) == llvm::StringRef(state);
}

void forEachFormattedNode(const Script& script,
                          const std::function<void(const ast::Node&)>& action) {
  for (const Line& line : script.lines)
    if (line.range.begin < script.reachableEnd)
      for (const ast::Command* command : line.commands->commands)
        ast::forEachNode(*command, action);
}

Pieces split(const Script& script) {
  // Only the parser knows where the text of a here document stands.
  std::unordered_map<std::uint32_t, std::uint32_t> hereEnds;
  forEachFormattedNode(script, [&](const ast::Node& node) {
    if (const auto* redirect = node.as<ast::Redirect>())
      for (const ast::Redirection& redirection : redirect->redirections)
        if (redirection.here)
          hereEnds[redirection.here->range.begin] = redirection.here->range.end;
  });

  Source source = Source::verbatim(std::string(script.source.text({0, script.reachableEnd})));
  std::vector<Range> comments;
  Scanner scanner(source);
  scanner.keepComments(comments);
  Pieces pieces;
  for (;;) {
    Token token = scanner.next();
    for (Range comment : comments)
      pieces.push_back({Piece::Kind::Comment, comment});
    comments.clear();
    if (token.kind == Token::Kind::End) {
      markExemptions(source, pieces);
      return pieces;
    }

    if (token.kind == Token::Kind::Newline) {
      for (std::uint32_t at = token.range.end; hereEnds.contains(at); at = hereEnds[at]) {
        std::uint32_t end = hereEnds[at];
        pieces.push_back({Piece::Kind::HereDocument, {at, end - (source.text()[end - 1] == '\n')}});
        scanner.rewind({end});
      }
      continue;
    }
    // The scanner takes in the blanks between `<` and a brace.
    if (token.kind == Token::Kind::Process)
      token.range.end = source.text().find_last_not_of(" \t\\\n", token.range.end - 1) + 1;
    bool takesWord = token.kind == Token::Kind::Redirection &&
                     token.operation <= ast::Redirection::Operation::Here;
    pieces.push_back({Piece::Kind::Token, token.range, token.kind, takesWord});
  }
}

bool continuesCommand(std::string_view text, const Piece& left, const Piece& right) {
  const std::string_view gap = text.substr(left.range.end, right.range.begin - left.range.end);
  return right.kind == Piece::Kind::Token &&
         (left.token == Token::Kind::Pipe || left.token == Token::Kind::AndAnd ||
          left.token == Token::Kind::OrOr || gap.find('\\') != gap.npos);
}

std::size_t indexAt(const Pieces& pieces, std::uint32_t offset) {
  auto before = [&](const Piece& piece) { return piece.range.begin < offset; };
  return std::partition_point(pieces.begin(), pieces.end(), before) - pieces.begin();
}

} // namespace rc::driver
