// Text that every match holds, which is far quicker to look for than the expression.
#pragma once

#include "runtime/regex/tree.h"

#include <string>

namespace rc::regex {

class Literal {
public:
  /// Picks the rarest run of plain characters that no match can do without. There may be none.
  explicit Literal(const Tree& tree);

  bool empty() const { return text_.empty(); }
  std::size_t size() const { return text_.size(); }
  /// Whether every match starts with it.
  bool isPrefix() const { return isPrefix_; }
  /// Whether it is all there is to the expression.
  bool isWhole() const { return isWhole_; }
  bool spansLines() const { return contains(text_, '\n'); }

  /// Where it next starts, or `nowhere`.
  std::size_t find(std::string_view text, std::size_t from) const {
    return size() == 1 && !ignoresCase_ ? text.find(text_[0], from) : findLong(text, from);
  }

private:
  class Finder;

  std::size_t findLong(std::string_view text, std::size_t from) const;
  bool isAt(const char* place) const;

  /// In lower case, if case is ignored.
  std::string text_;
  /// The offsets of its two rarest bytes.
  std::size_t probes_[2] = {0, 0};
  bool ignoresCase_;
  bool isPrefix_ = false;
  bool isWhole_ = true;
};

} // namespace rc::regex
