// Plan 9's own scripts differ on some points of style. A script that is indented as they are, and
// keeps to the other way on one of these points, may go on doing so.
#include "driver/format/pieces.h"
#include "driver/support/text.h"

#include <map>

namespace rc::driver {
namespace {

struct Tally {
  std::size_t total = 0;
  std::vector<Piece*> departures;

  bool isHabit() const { return 3 * departures.size() >= 2 * total; }
};

/// The indentation of the line that holds the offset.
std::size_t indentationOfLine(std::string_view text, std::size_t offset) {
  const std::size_t start = text.substr(0, offset).rfind('\n') + 1;
  return *indentationAt(text, text.find_first_not_of(blanks, start));
}

bool isIndentedWithTabs(std::string_view text, const Pieces& pieces) {
  std::ptrdiff_t lead = 0;
  for (const Piece& piece : pieces)
    if (piece.kind == Piece::Kind::Token && indentationAt(text, piece.range.begin) > 0U)
      lead += text[text.rfind('\n', piece.range.begin) + 1] == '\t' ? 1 : -1;
  return lead > 0;
}

} // namespace

void keepHabits(const Script& script, Pieces& pieces) {
  const std::string_view text = script.source.text();
  if (!isIndentedWithTabs(text, pieces))
    return;
  std::map<Choice, Tally> tallies;
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    Piece& piece = pieces[i];
    const std::string_view gap = script.source.text({pieces[i - 1].range.end, piece.range.begin});
    if (piece.isExempt || piece.kind != Piece::Kind::Token)
      continue;
    Choice choice = piece.choice;
    bool departs = gap == (piece.spaced ? "" : " ");
    if (gap.find('\n') != gap.npos) {
      if (pieces[i - 1].token != Token::Kind::Pipe || !piece.indentation ||
          piece.indentation->extra == 0)
        continue;
      choice = Choice::PipelineIndentation;
      departs = indentationOfLine(text, piece.range.begin) ==
                indentationOfLine(text, piece.indentation->anchor);
    }
    ++tallies[choice].total;
    if (departs)
      tallies[choice].departures.push_back(&piece);
  }
  for (const auto& [choice, tally] : tallies)
    if (choice != Choice::None && tally.isHabit())
      for (Piece* piece : tally.departures) {
        if (choice == Choice::PipelineIndentation)
          piece->indentation->extra = 0;
        else
          piece->keepsGap = true;
      }
}

} // namespace rc::driver
