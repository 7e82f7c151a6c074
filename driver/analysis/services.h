// What a script asks of Plan 9's kernel.
#pragma once

#include "frontend/script.h"

namespace rc::driver {

struct ServiceUse {
  /// A file, a device or a command, such as `/env`, `#c` or `bind`.
  std::string name;
  /// Whether --system=plan9 has it.
  bool isProvided;
  /// A script that was written for Linux may mean something else by the name.
  bool isAlsoLinux;
  const ast::Word* word;
};

/// Those that are written out, at least as the start of a word. In the order of the text.
std::vector<ServiceUse> servicesOf(const Script& script);

} // namespace rc::driver
