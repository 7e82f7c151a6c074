#include "driver/format/formatter.h"

#include "driver/format/pieces.h"
#include "driver/support/edit.h"
#include "driver/support/text.h"
#include "frontend/dump.h"

namespace rc::driver {
namespace {

/// Rewrites the gaps between pieces. A gap holds blanks, newlines and continuations.
class GapWriter {
public:
  explicit GapWriter(const Script& script)
      : source_(script.source), pieces_(split(script)), columns_(pieces_.size()),
        hasData_(source_.text().find_first_not_of(" \t\n", script.reachableEnd) !=
                 std::string_view::npos),
        end_(hasData_ ? script.reachableEnd : source_.text().size()) {
    chooseSpacing(script, pieces_);
    chooseIndentation(script, pieces_);
    keepHabits(script, pieces_);
    countTabs(script, pieces_);
    findAlignment(script, pieces_);
  }

  std::vector<Edit> run() {
    std::vector<Edit> edits;
    const Piece* left = nullptr;
    auto rewrite = [&](std::uint32_t end, auto&& choose) {
      Range gap{left ? left->range.end : 0, end};
      if (std::string text = choose(source_.text(gap)); text != source_.text(gap))
        edits.push_back({gap, std::move(text)});
    };
    for (std::size_t i = 0; i < pieces_.size(); left = &pieces_[i++]) {
      if (pieces_[i].kind == Piece::Kind::Comment)
        trim(pieces_[i].range);
      rewrite(pieces_[i].range.begin, [&](std::string_view gap) {
        std::string text = pieces_[i].isExempt ? std::string(gap) : before(i, left, gap);
        columns_[i] =
            columnAfter(text, left ? columnAfter(source_.text(left->range), columns_[i - 1]) : 0);
        return text;
      });
    }
    if (!left || !endsExempt(*left))
      rewrite(end_, [&](std::string_view gap) {
        return !left ? "" : breaks(left, hasData_ ? gap : "\n");
      });
    return edits;
  }

private:
  bool endsExempt(const Piece& last) const {
    return last.isExempt &&
           (last.kind != Piece::Kind::Comment || !turnsFormatting(source_.text(last.range), "on"));
  }

  void trim(Range& comment) const {
    comment.end = source_.text().find_last_not_of(blanks, comment.end - 1) + 1;
  }

  std::string before(std::size_t index, const Piece* left, std::string_view gap) {
    const Piece& piece = pieces_[index];
    if (!left)
      return hasData_ ? breaks(left, gap) : "";
    if (gap.find('\n') == gap.npos) {
      // The author may have lined up the comments of several lines.
      if (piece.kind == Piece::Kind::Comment)
        return gap.empty() ? " " : std::string(gap);
      return piece.keepsGap ? std::string(gap) : piece.spaced ? " " : "";
    }
    if (piece.kind == Piece::Kind::HereDocument)
      return breaks(left, gap);
    if (!piece.guide) {
      baseTabs_ = piece.tabs;
      return breaks(left, gap) + std::string(piece.tabs, '\t');
    }
    // Tabs as far as the first line has them, so that any width of a tab keeps the alignment.
    const std::size_t column = columns_[*piece.guide];
    const std::size_t tabs = column % tabWidth == 0
                                 ? column / tabWidth
                                 : std::min<std::size_t>(baseTabs_, column / tabWidth);
    return breaks(left, gap) + std::string(tabs, '\t') + std::string(column - tabs * tabWidth, ' ');
  }

  /// The newlines and continuations of a gap, with at most one blank line. A script that holds
  /// data may find it by its line number, so there every line stays.
  std::string breaks(const Piece* left, std::string_view gap) const {
    std::string text;
    int newlines = 0;
    for (std::size_t at = gap.find('\n'); at != gap.npos; at = gap.find('\n', at + 1)) {
      bool continues = byteAt(gap, at - 1) == '\\';
      if (text.empty() && left && (continues || wouldJoinLineEnd(*left)))
        text += ' ';
      if (continues)
        text += "\\\n";
      else if (++newlines <= 2 || hasData_)
        text += '\n';
    }
    return text;
  }

  /// Directly before a newline, a backslash could continue the line and a CR could make it CRLF.
  bool wouldJoinLineEnd(const Piece& piece) const {
    std::string_view text = source_.text(piece.range);
    char next = byteAt(source_.text(), piece.range.end);
    return piece.kind != Piece::Kind::HereDocument && next != '\n' &&
           (text.ends_with('\r') || (piece.kind == Piece::Kind::Token && text.ends_with('\\')));
  }

  const Source& source_;
  Pieces pieces_;
  /// For each piece so far, where it starts in the result.
  std::vector<std::size_t> columns_;
  /// Something follows a top-level `exit`.
  bool hasData_;
  std::uint32_t end_;
  /// The indentation of the last line that has no guide.
  std::uint32_t baseTabs_ = 0;
};

std::vector<const ast::Block*> commandLines(const Script& script) {
  std::vector<const ast::Block*> blocks;
  for (const Line& line : script.lines)
    if (!line.commands->commands.empty())
      blocks.push_back(line.commands);
  return blocks;
}

bool sameTree(const Script& before, const Script& after) {
  auto left = commandLines(before);
  auto right = commandLines(after);
  return after.errors.empty() && before.comments.size() == after.comments.size() &&
         std::equal(left.begin(), left.end(), right.begin(), right.end(), [](auto* a, auto* b) {
           return dump(*a, Positions::Omit) == dump(*b, Positions::Omit);
         });
}

} // namespace

std::optional<std::string> format(const Script& script, std::string_view saved) {
  // Moving a word can make or break a chance alignment, which another pass then settles.
  constexpr int maxPasses = 8;
  std::string formatted(saved);
  std::optional<Script> result;
  for (int pass = 0; pass < maxPasses; ++pass) {
    const Script& current = result ? *result : script;
    const std::vector<Edit> edits = GapWriter(current).run();
    if (edits.empty())
      break;
    formatted = applyEdits(formatted, current.source, edits);
    if (!sameTree(script, result.emplace(script.name, formatted)))
      return std::nullopt;
  }
  return formatted;
}

} // namespace rc::driver
