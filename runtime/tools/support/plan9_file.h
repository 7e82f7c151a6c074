// A file as the Plan 9 programs see it on Unix.
#pragma once

#include "runtime/tools/support/tool.h"

namespace rc::tools {

/// A symbolic link has its target's attributes, or its own if it dangles, but it is never a
/// directory.
struct Plan9File {
  bool isDirectory;
  bool isExecutable;
  bool isDevice;
  std::int64_t length;
  std::int64_t modified;
};

/// Gives a negated `errno` value or 0.
int describePlan9File(Invocation& call, const char* path, Plan9File& file);

} // namespace rc::tools
