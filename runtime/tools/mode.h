// What --tools=gnu and --tools=plan9 build in. The compiler reports by these rules too.
#pragma once

#include "runtime/tools/support/tool.h"

#include <rcc/abi/layout.h>

namespace rc {

inline bool isStandalone(ToolMode mode) { return mode == ToolMode::Gnu || mode == ToolMode::Plan9; }

inline bool namesBuiltInRc(ToolMode mode, std::string_view command) {
  return isStandalone(mode) && (command == "rc" || command == "/bin/rc");
}

/// The dialect in which `tool`, called as `command`, runs whatever `$path` holds, if it does.
inline std::optional<tools::Dialect> standaloneDialect(ToolMode mode, const tools::Tool& tool,
                                                       std::string_view command) {
  // Any other path names a file of the user's own.
  std::string_view directory = command.substr(0, command.rfind('/') + 1);
  if (!isStandalone(mode) ||
      !(directory.empty() || directory == "/bin/" || directory == "/usr/bin/"))
    return std::nullopt;
  // Each system's scripts also use the few tools that only the other has, such as true and read.
  bool gnu = mode == ToolMode::Gnu ? tool.gnu != nullptr : tool.plan9 == nullptr;
  return gnu ? tools::Dialect::Gnu : tools::Dialect::Plan9port;
}

} // namespace rc
