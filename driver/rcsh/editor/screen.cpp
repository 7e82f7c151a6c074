#include "driver/rcsh/editor/screen.h"

#include "driver/rcsh/glyphs.h"

#include <algorithm>
#include <utility>

namespace rc {
namespace {

constexpr int tabSize = 8;

std::string motion(int count, char direction) {
  return count > 0 ? "\033[" + std::to_string(count) + direction : "";
}

} // namespace

/// Where everything falls in a window of some width.
class Screen::Layout {
public:
  Layout(const Picture& picture, int columns) : columns_(columns) {
    for (std::string_view rest = picture.prompt; !rest.empty();) {
      // Prompts made for readline mark their escape sequences with the first two.
      std::size_t size = std::min(rest.find_first_of("\1\2\a\033"), rest.size());
      if (size > 0)
        addAll(widen(rest.substr(0, size)));
      else if (size = escapeSize(rest); size > 0 || rest[0] == '\a')
        escapes_ += rest.substr(0, std::max<std::size_t>(size, 1));
      rest.remove_prefix(std::max<std::size_t>(size, 1));
    }
    // The prompt's last escapes must not be lost when the first character is drawn again.
    if (!cells.empty() && cells.back().bytes != "\n")
      cells.back().bytes += std::exchange(escapes_, {});

    const std::wstring_view text = picture.text;
    const std::size_t split = clusterStart(text, picture.cursor);
    addAll(text.substr(0, split));
    const std::size_t beforeCursor = cells.size();
    addAll(text.substr(split));
    const std::size_t typed = cells.size();
    addAll(picture.suggestion);
    // Drawing may start at any cell, so each has its own colour.
    for (std::size_t i = typed; i < cells.size(); ++i)
      cells[i].bytes = "\033[90m" + cells[i].bytes + "\033[39m";
    cells.push_back({"", row_, column_});
    cursor = cells[beforeCursor];
  }

  std::vector<Cell> cells;
  Cell cursor;

private:
  void addAll(std::wstring_view text) {
    while (!text.empty())
      add(takeCluster(text));
  }

  void add(std::wstring_view cluster) {
    if (cluster == L"\n") {
      if (!escapes_.empty() && !cells.empty() && cells.back().bytes != "\n")
        cells.back().bytes += std::exchange(escapes_, {});
      cells.push_back({"\n", row_++, std::exchange(column_, 0)});
    } else if (cluster == L"\t") {
      pad(std::min(tabSize - column_ % tabSize, columns_ - column_));
    } else if (Glyph glyph = glyphOf(cluster); glyph.width > 0) {
      if (column_ + glyph.width > columns_)
        pad(columns_ - column_);
      place(glyph);
    } else if (!cells.empty() && cells.back().bytes != "\n") {
      cells.back().bytes += glyph.bytes;
    }
  }

  void pad(int width) { place({std::string(width, ' '), width}); }

  void place(const Glyph& glyph) {
    cells.push_back({std::exchange(escapes_, {}) + glyph.bytes, row_, column_});
    if (column_ += glyph.width; column_ == columns_) {
      column_ = 0;
      ++row_;
    } else if (glyph.isDisputed) {
      cells.back().bytes += motion(column_ + 1, 'G');
    }
  }

  int columns_;
  int row_ = 0;
  int column_ = 0;
  std::string escapes_;
};

void Screen::begin() {
  size_ = terminal_.size();
  // A full row of spaces wraps only if it does not start at the margin.
  terminal_.write(std::string(size_.columns, ' ') + "\r\033[K");
  forget();
}

void Screen::show(Picture picture) {
  picture_ = std::move(picture);
  Layout layout(picture_, size_.columns);
  top_ = std::clamp(top_, layout.cursor.row - size_.rows + 1, layout.cursor.row);
  top_ = std::max(std::min(top_, layout.cells.back().row - size_.rows + 1), 0);
  for (Cell& cell : layout.cells)
    cell.row -= top_;
  layout.cursor.row -= top_;
  std::erase_if(layout.cells, [&](const Cell& c) { return c.row < 0 || c.row >= size_.rows; });
  draw(std::move(layout.cells), layout.cursor);
}

void Screen::finish(const Picture& picture) {
  std::vector<Cell> cells = Layout(picture, size_.columns).cells;
  Cell end = cells.back();
  bool onFreshRow = end.column == 0 && end.row > 0;
  draw(std::move(cells), end);
  terminal_.write(onFreshRow ? "\033[K" : "\r\n");
  forget();
}

void Screen::draw(std::vector<Cell> cells, const Cell& cursor) {
  std::string out;
  if (cells != cells_) {
    auto cell = std::mismatch(cells.begin(), cells.end(), cells_.begin(), cells_.end()).first;
    if (cell != cells.begin() &&
        (cell == cells.end() || cell - cells.begin() == std::ssize(cells_)))
      --cell;
    // A terminal joins rows again, in a wider window, only if it wrapped them itself.
    if (cell != cells.begin() && cell->column == 0)
      --cell;
    // Erasing all of the screen would make some terminals save it for scrolling back.
    if (!cells_.empty())
      out = moveTo(*cell) + (cell->column > 0 ? "\033[J" : " \033[J\r");
    for (bool wrapped = false; cell != cells.end(); ++cell) {
      bool blank = cell->bytes.empty() || cell->bytes == "\n";
      // The cursor stays on a full row until something more is written.
      out += !blank ? cell->bytes : wrapped && cell->column == 0 ? " \r" : "";
      if (cell->bytes == "\n" && cell + 1 != cells.end())
        out += "\r\n";
      wrapped = !blank;
    }
    row_ = cells.back().row;
    cells_ = std::move(cells);
    if (cursor == cells_.back() && cursor.bytes.empty()) {
      terminal_.write(out);
      return;
    }
  }
  terminal_.write(out + moveTo(cursor));
}

std::string Screen::moveTo(const Cell& cell) {
  int down = cell.row - std::exchange(row_, cell.row);
  return "\r" + motion(-down, 'A') + motion(down, 'B') + motion(cell.column, 'C');
}

void Screen::clear() {
  terminal_.write("\033[H\033[2J");
  forget();
}

void Screen::erase() {
  terminal_.write(moveTo({}) + " \033[J\r\033[K");
  forget();
}

void Screen::resize() {
  size_ = terminal_.size();
  // The terminal has wrapped the picture afresh, and kept the cursor on its character.
  int row = cells_.empty() ? 0 : Layout(picture_, size_.columns).cursor.row;
  terminal_.write("\r" + motion(row, 'A') + "\033[K \033[J\r");
  forget();
}

void Screen::forget() {
  cells_.clear();
  top_ = row_ = 0;
}

void Screen::list(const std::vector<std::string>& names) {
  constexpr int gap = 2;
  std::vector<Glyph> shown;
  int width = gap;
  for (const std::string& name : names)
    width = std::max(width, shown.emplace_back(glyphsOf(name)).width + gap);
  int across = std::max((size_.columns + gap) / width, 1);
  // The count of the rest and the prompt need a row each.
  int count = std::min<int>(names.size(), across * std::max(size_.rows - 2, 1));
  int rows = (count + across - 1) / across;

  std::string out;
  for (int row = 0; row < rows; ++row)
    for (int i = row; i < count; i += rows)
      out +=
          shown[i].bytes + (i + rows < count ? std::string(width - shown[i].width, ' ') : "\r\n");
  if (std::ssize(names) > count)
    out += "and " + std::to_string(names.size() - count) + " more\r\n";
  terminal_.write(out);
}

void Screen::say(std::string_view text) {
  for (int row = 0; row < std::max(size_.rows - 1, 1) && !text.empty(); ++row) {
    std::string line(text.substr(0, text.find('\n')));
    std::replace(line.begin(), line.end(), '\t', ' ');
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    terminal_.write(glyphsOf(line).bytes + "\r\n");
  }
}

} // namespace rc
