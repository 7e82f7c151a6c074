// Drawing the prompt and the input, in libedit's place: it must cope with prompts of several lines
// and colours, any locale, input taller than the window, and a resize.
#pragma once

#include "driver/rcsh/terminal.h"

#include <vector>

namespace rc {

class Screen {
public:
  struct Picture {
    std::string prompt;
    std::wstring text;
    std::size_t cursor = 0;
    /// Follows the text, in grey.
    std::wstring suggestion;
  };

  explicit Screen(const Terminal& terminal) : terminal_(terminal) {}

  /// Starts a line of its own, leaving any unfinished line of output alone.
  void begin();
  /// Writes what differs from the last picture. A tall one is cut to the rows round the cursor.
  void show(Picture picture);
  /// Leaves all of the picture behind, with the cursor on the next line.
  void finish(const Picture& picture);

  /// These make the next `show` draw everything.
  void clear();
  void erase();
  void resize();

  /// Writes a windowful of names in columns, between a `finish` and a `show`.
  void list(const std::vector<std::string>& names);
  /// The same for lines of text.
  void say(std::string_view text);

private:
  struct Cell {
    /// A newline stands for the rest of its row, and nothing for the end of the picture.
    std::string bytes;
    int row;
    int column;
    bool operator==(const Cell&) const = default;
  };
  class Layout;

  void draw(std::vector<Cell> cells, const Cell& cursor);
  std::string moveTo(const Cell& cell);
  void forget();

  const Terminal& terminal_;
  WindowSize size_;
  Picture picture_;
  std::vector<Cell> cells_;
  /// The first row of the picture that is shown, and how far below it the cursor is.
  int top_ = 0;
  int row_ = 0;
};

} // namespace rc
