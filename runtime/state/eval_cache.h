// The trees of the short lines that `eval` is given again and again, as in a loop that keeps a
// table in variables. Parsing is most of what such an `eval` costs.
#pragma once

#include "runtime/state/symbols.h"

#include <vector>

namespace rc {

class EvalCache {
public:
  struct Parsed {
    std::shared_ptr<Tree> tree;
    /// Null if the line is not one top-level command, or has an error.
    const ast::Block* commands = nullptr;
    /// With its newline. The tree owns it.
    std::string_view text;
  };

  /// Has no commands unless `line` has come before.
  Parsed find(std::string_view line);

private:
  struct Entry {
    Size hash = 0;
    Parsed parsed;
  };

  /// The entry that has the line, or else the free one where it belongs.
  Entry& entryFor(std::string_view line, Size hash);
  /// Most lines never come again, and are not worth keeping.
  bool hasComeBefore(Size hash);
  void grow();

  std::vector<Entry> entries_;
  Size count_ = 0;
  /// Each has 16 bits of the hashes of the last two lines that led to it.
  std::vector<std::uint32_t> seen_;
};

} // namespace rc
