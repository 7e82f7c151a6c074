// What the author lined up: the columns of a table, a line that goes on under a word above, and
// comments in the margin.
//
// Columns count from a line's first piece, so that indenting changes none, and a second pass finds
// the same tables.
#include "driver/format/pieces.h"
#include "driver/support/text.h"
#include "frontend/characters.h"

#include <llvm/ADT/IntEqClasses.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace rc::driver {
namespace {

/// The pieces of one line. It ends early at a piece that spans lines.
struct Row {
  std::size_t begin;
  std::size_t end;
  bool isComment;
};

class Aligner {
public:
  Aligner(std::string_view text, Pieces& pieces)
      : text_(text), pieces_(pieces), columns_(pieces.size()), fields_(pieces.size()) {
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      if (i == 0 || gapBefore(i).find('\n') != text.npos) {
        rows_.push_back({i, i + 1, pieces[i].kind != Piece::Kind::Token});
      } else if (Row& row = rows_.back(); row.end == i && spelling(i - 1).find('\n') == text.npos) {
        columns_[i] = columnAfter(gapBefore(i), endOf(i - 1));
        fields_[i] = fields_[i - 1] + !gapBefore(i).empty();
        ++row.end;
      }
    }
  }

  void run() {
    keepTables();
    for (std::size_t r = 1; r < rows_.size(); ++r)
      findGuide(rows_[r - 1], rows_[r].begin);
    keepMargin(rows_);
    keepMargin(llvm::reverse(rows_));
  }

private:
  std::string_view spelling(std::size_t i) const {
    return text_.substr(pieces_[i].range.begin, pieces_[i].range.end - pieces_[i].range.begin);
  }
  std::string_view gapBefore(std::size_t i) const {
    return text_.substr(pieces_[i - 1].range.end,
                        pieces_[i].range.begin - pieces_[i - 1].range.end);
  }
  std::size_t endOf(std::size_t i) const { return columnAfter(spelling(i), columns_[i]); }

  void keep(const Row& row) {
    for (std::size_t i = row.begin + 1; i < row.end; ++i)
      pieces_[i].keepsGap = true;
  }

  /// The piece of the row that starts at the column, or else the one after it, or `row.end`.
  std::size_t pieceAt(const Row& row, std::size_t column) const {
    return std::lower_bound(columns_.begin() + row.begin, columns_.begin() + row.end, column) -
           columns_.begin();
  }

  /// The piece of the row that is in one column with piece `i`: it starts where that does, or both
  /// are numbers that end together. Chance does that too, so they must also play the same part.
  std::optional<std::size_t> partnerIn(const Row& row, std::size_t i, bool isAdjacent) const {
    std::size_t k = pieceAt(row, columns_[i]);
    if (k == row.end || columns_[k] != columns_[i]) {
      k = pieceAt(row, endOf(i)) - 1;
      if (!isDigit(spelling(i).back()) || !isDigit(spelling(k).back()) || endOf(k) != endOf(i))
        return std::nullopt;
    }
    const bool areAlike = k > row.begin && !gapBefore(k).empty() && isComment(k) == isComment(i) &&
                          (isComment(i) || (isAdjacent && fields_[k] == fields_[i]) ||
                           spelling(k) == spelling(i) || spelling(k - 1) == spelling(i - 1));
    return areAlike ? std::optional(k) : std::nullopt;
  }

  bool isComment(std::size_t i) const { return pieces_[i].kind == Piece::Kind::Comment; }

  /// The nearest rows on one side that are indented alike. Deeper ones, as under a `case`, and
  /// comments may lie between. Returns the nearest, or `r` itself if there is none.
  std::size_t addPeers(std::size_t r, int step, std::vector<std::size_t>& peers) const {
    constexpr int maxDistance = 12;
    const std::uint32_t tabs = pieces_[rows_[r].begin].tabs;
    const std::size_t own = r;
    const std::size_t first = peers.size();
    int wanted = 3;
    for (int distance = 0; distance < maxDistance && wanted > 0; ++distance) {
      r += step;
      if (r >= rows_.size() || (!rows_[r].isComment && pieces_[rows_[r].begin].tabs < tabs))
        break;
      if (!rows_[r].isComment && pieces_[rows_[r].begin].tabs == tabs) {
        peers.push_back(r);
        --wanted;
      }
    }
    return first < peers.size() ? peers[first] : own;
  }

  /// Rows that line up are one table, if the blanks somewhere in it make up for a word's width.
  void keepTables() {
    llvm::IntEqClasses tables(rows_.size());
    std::vector<std::size_t> padded;
    for (std::size_t r = 0; r < rows_.size(); ++r) {
      std::vector<std::size_t> peers;
      const std::size_t above = addPeers(r, -1, peers);
      const std::size_t below = addPeers(r, 1, peers);
      for (std::size_t i = rows_[r].begin + 1; i < rows_[r].end; ++i) {
        const std::string_view gap = gapBefore(i);
        const bool hasTab = gap.find('\t') != gap.npos;
        // Where a tab ends depends on the font, so any tab is taken to line something up.
        if (hasTab && !isComment(i))
          padded.push_back(r);
        if (gap.size() < 2 && !hasTab)
          continue;
        for (std::size_t peer : peers)
          if (std::optional partner = partnerIn(rows_[peer], i, peer == above || peer == below)) {
            tables.join(r, peer);
            if (isComment(i) || gapBefore(*partner) != gap)
              padded.push_back(r);
          }
      }
    }
    tables.compress();
    std::vector<bool> isKept(tables.getNumClasses());
    for (std::size_t r : padded)
      isKept[tables[r]] = true;
    for (std::size_t r = 0; r < rows_.size(); ++r)
      if (isKept[tables[r]])
        keep(rows_[r]);
  }

  /// For the first piece of a line that continues the command of the row above.
  void findGuide(const Row& above, std::size_t i) {
    const auto own = indentationAt(text_, pieces_[i].range.begin);
    const auto other = indentationAt(text_, pieces_[above.begin].range.begin);
    if (above.end != i || above.isComment || !continuesCommand(text_, pieces_[i - 1], pieces_[i]) ||
        !own || !other || *own < *other)
      return;
    // What the style would do anyway stands under a word only by chance.
    const Piece& first = pieces_[above.begin];
    if (!first.guide && *own + first.tabs * tabWidth == *other + pieces_[i].tabs * tabWidth)
      return;
    // Columns count from the margin here: a row that has a guide may not start at a tab stop.
    std::size_t guide = above.begin;
    std::size_t column = *other;
    while (column < *own && ++guide < above.end)
      column = columnAfter(gapBefore(guide), columnAfter(spelling(guide - 1), column));
    if (guide < above.end && column == *own && Token{.kind = pieces_[guide].token}.startsWord() &&
        (guide > above.begin || pieces_[guide].guide))
      pieces_[i].guide = guide;
  }

  /// Code that is commented out often has its `#` in the margin, beside indented lines.
  template <class Rows> void keepMargin(const Rows& rows) {
    bool isBesideIndented = false;
    for (const Row& row : rows) {
      Piece& piece = pieces_[row.begin];
      const bool isIndented = indentationAt(text_, piece.range.begin) > 0U;
      if (!row.isComment)
        isBesideIndented = isIndented && piece.tabs > 0;
      else if (isBesideIndented && !isIndented && piece.kind == Piece::Kind::Comment)
        piece.tabs = 0;
    }
  }

  std::string_view text_;
  Pieces& pieces_;
  std::vector<std::size_t> columns_;
  /// For each piece, how many words come before it in its row.
  std::vector<std::size_t> fields_;
  std::vector<Row> rows_;
};

} // namespace

void findAlignment(const Script& script, Pieces& pieces) {
  Aligner(script.source.text(), pieces).run();
}

} // namespace rc::driver
