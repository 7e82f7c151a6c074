// How far a line is indented: one tab more than the line where its innermost construct starts.
#include "driver/format/pieces.h"
#include "driver/support/text.h"

#include <map>
#include <unordered_map>

namespace rc::driver {
namespace {

using namespace ast;

class Indenter {
public:
  Indenter(std::string_view text, Pieces& pieces) : text_(text), pieces_(pieces) {}

  void add(const Command& command) {
    if (!command.is<Block>())
      indentInside(command, command.range.begin);
    visit(command, [&](const auto& node) { construct(node); });
  }

  /// Gives each piece that has no indentation of its own that of its innermost scope.
  void finish() {
    auto next = scopes_.begin();
    std::vector<Scope> open;
    std::vector<std::uint32_t> parentheses;
    for (Piece& piece : pieces_) {
      for (; next != scopes_.end() && next->first < piece.range.begin; ++next)
        open.push_back(next->second);
      while (!open.empty() && open.back().end <= piece.range.begin)
        open.pop_back();
      if (piece.token == Token::Kind::LeftParen) {
        parentheses.push_back(piece.range.begin);
      } else if (piece.token == Token::Kind::RightParen) {
        piece.indentation = {parentheses.back(), 0};
        parentheses.pop_back();
      }
      if (!piece.indentation && !open.empty())
        piece.indentation = {open.back().anchor, 1};
    }
  }

private:
  struct Scope {
    std::uint32_t end;
    std::uint32_t anchor;
  };

  void indentInside(const Command& node, std::uint32_t anchor) {
    scopes_.insert({node.range.begin, {node.range.end, anchor}});
  }

  Piece& at(std::uint32_t offset) { return pieces_[indexAt(pieces_, offset)]; }

  void construct(const Command&) {}
  void construct(const If& node) { own(node, node.body); }
  void construct(const IfNot& node) { own(node, node.body); }
  void construct(const While& node) { own(node, node.body); }
  void construct(const For& node) { own(node, node.body); }
  void construct(const Function& node) { own(node, node.body); }

  /// The braces of a body line up with its keyword, however many lines lie between.
  void own(const Command& owner, const Command* body) {
    if (!body || text_[body->range.begin] != '{')
      return;
    owners_[body->range.begin] = owner.range.begin;
    at(body->range.begin).indentation = {owner.range.begin, 0};
  }

  void construct(const Block& node) {
    if (!node.braced)
      return;
    auto owner = owners_.find(node.range.begin);
    std::uint32_t anchor = owner == owners_.end() ? node.range.begin : owner->second;
    indentInside(node, anchor);
    at(node.range.end - 1).indentation = {anchor, 0};
  }

  /// Labels line up with `switch`, and so do the comments that the author lined up with a label.
  void construct(const Switch& node) {
    const Indentation flush{node.range.begin, 0};
    const std::size_t firstLabel = indexAt(pieces_, node.cases.front().patterns->range.begin);
    for (std::size_t i = indexAt(pieces_, node.subject->range.end); i < firstLabel; ++i)
      pieces_[i].indentation = flush;
    for (const Switch::Case& arm : node.cases) {
      if (!arm.body->commands.empty())
        at(arm.body->commands.front()->range.begin).startsCase = true;
      std::size_t i = indexAt(pieces_, arm.patterns->range.begin);
      const auto label = indentationAt(text_, pieces_[i].range.begin);
      pieces_[i].indentation = flush;
      while (pieces_[--i].kind == Piece::Kind::Comment) {
        const auto comment = indentationAt(text_, pieces_[i].range.begin);
        if (!comment || comment > label)
          break;
        pieces_[i].indentation = flush;
      }
    }
    at(node.range.end - 1).indentation = flush;
  }

  std::string_view text_;
  Pieces& pieces_;
  /// By where they start, outer ones first.
  std::multimap<std::uint32_t, Scope> scopes_;
  /// From a brace to the keyword whose body it opens.
  std::unordered_map<std::uint32_t, std::uint32_t> owners_;
};

} // namespace

void chooseIndentation(const Script& script, Pieces& pieces) {
  Indenter indenter(script.source.text(), pieces);
  forEachFormattedNode(script, [&](const Node& node) {
    if (node.kind >= Kind::Simple)
      indenter.add(static_cast<const Command&>(node));
  });
  indenter.finish();
}

void countTabs(const Script& script, Pieces& pieces) {
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    Piece& piece = pieces[i];
    const std::string_view gap = script.source.text({pieces[i - 1].range.end, piece.range.begin});
    if (gap.find('\n') == gap.npos || piece.kind == Piece::Kind::HereDocument)
      piece.tabs = pieces[i - 1].tabs + piece.startsCase;
    else if (const auto& indentation = piece.indentation)
      piece.tabs = pieces[indexAt(pieces, indentation->anchor)].tabs + indentation->extra;
  }
}

} // namespace rc::driver
