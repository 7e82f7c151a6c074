// awk's options and operands.
#pragma once

#include "runtime/awk/dialect.h"
#include "runtime/tools/support/arguments.h"

namespace rc::tools {

struct AwkCommandLine {
  /// Nothing for a form that is left to the real awk.
  static std::optional<AwkCommandLine> parse(Words words, const awk::Dialect& dialect);

  /// The program is in these files, or else it is `text`.
  std::vector<std::string_view> files;
  std::string_view text;
  /// From -v and -F, each as `name=value`.
  std::vector<std::string> assignments;
  Words operands;
  /// The real awk might read it in another way.
  bool isDoubtful = false;
};

} // namespace rc::tools
