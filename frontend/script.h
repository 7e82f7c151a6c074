// A whole script, parsed ahead of time.
#pragma once

#include "frontend/parser.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rc {

struct Script {
  /// Parses all of `bytes`, going on after errors.
  Script(std::string name, std::string_view bytes);

  /// The flag letters on the `#!` line, if that line names an rc.
  std::string interpreterFlags() const;

  std::string name;
  Source source;
  std::unique_ptr<ast::Arena> arena;
  /// The top-level commands that parsed, blank lines included.
  std::vector<Line> lines;
  /// What could be made of the others.
  std::vector<const ast::Block*> brokenLines;
  std::vector<Range> comments;
  std::vector<Diagnostic> errors;
  /// The first top-level `exit`, and where its line ends. Nothing from there on can run.
  const ast::Command* exit = nullptr;
  std::uint32_t reachableEnd = 0;
  /// The first error after a top-level `exit`. Real scripts keep data there, so all the text from
  /// the end of `lines` on is ignored.
  std::optional<Diagnostic> trailingData;
};

} // namespace rc
