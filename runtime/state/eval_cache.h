// The trees of the short lines that `eval` is given again and again, as in a loop that keeps a
// table in variables. Parsing is most of what such an `eval` costs.
#pragma once

#include "runtime/state/symbols.h"

#include <unordered_map>
#include <vector>

namespace rc {

class EvalCache {
public:
  struct Parsed {
    std::shared_ptr<Tree> tree;
    const ast::Block* commands = nullptr;
  };

  /// The one top-level command that `line` is, if it has come before and has no error.
  Parsed find(const std::string& line);

private:
  /// Hashes of recent lines. Most lines never come again, and are not worth keeping.
  std::vector<std::uint16_t> seen_;
  std::unordered_map<std::string, Parsed> parsed_;
};

} // namespace rc
