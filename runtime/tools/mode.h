// What --tools=gnu, --tools=plan9 and --tools=9base build in. The compiler reports by these rules
// too.
#pragma once

#include "runtime/tools/support/tool.h"

#include <rcc/abi/layout.h>

#include <algorithm>

namespace rc {

/// Where each system installs its tree.
inline constexpr std::string_view plan9portRoot = "/usr/local/plan9";
inline constexpr std::string_view nineBaseRoot = "/usr/lib/plan9";

inline bool hasPlan9Tools(ToolMode mode) {
  return mode == ToolMode::Plan9 || mode == ToolMode::NineBase;
}
inline bool isStandalone(ToolMode mode) { return mode == ToolMode::Gnu || hasPlan9Tools(mode); }

/// The tree that the built-in tools stand in for, if `hasPlan9Tools`. It need not exist.
inline std::string_view builtInRoot(ToolMode mode) {
  return mode == ToolMode::NineBase ? nineBaseRoot : plan9portRoot;
}

/// How a command spells the place of a program.
enum class Spelling : unsigned char { Bare, InSystem, InTree, Elsewhere };

inline Spelling spellingOf(ToolMode mode, std::string_view command) {
  const std::string_view directory = command.substr(0, command.rfind('/') + 1);
  if (directory.empty())
    return Spelling::Bare;
  if (directory == "/bin/" || directory == "/usr/bin/")
    return Spelling::InSystem;
  const std::string_view root = builtInRoot(mode);
  return hasPlan9Tools(mode) && directory.starts_with(root) &&
                 directory.substr(root.size()) == "/bin/"
             ? Spelling::InTree
             : Spelling::Elsewhere;
}

inline bool namesBuiltInRc(ToolMode mode, std::string_view command) {
  return isStandalone(mode) &&
         (command == "rc" || command == "/bin/rc" ||
          (command.ends_with("/rc") && spellingOf(mode, command) == Spelling::InTree));
}

/// Whether `command` is the built-in `9` or `9.rc`, whichever `script` is.
inline bool namesBuiltInNine(ToolMode mode, std::string_view command, std::string_view script) {
  return hasPlan9Tools(mode) && command.substr(command.rfind('/') + 1) == script &&
         spellingOf(mode, command) != Spelling::Elsewhere;
}

/// 9base is a selection from plan9port: it has no cp, mv or rm, for example.
inline bool isInNineBase(std::string_view name) {
  static constexpr std::string_view programs[] = {
      "awk",      "basename", "cat",  "cleanname", "cmp",   "date",  "du",  "echo", "fmt",
      "getflags", "grep",     "ls",   "mkdir",     "mtime", "read",  "sed", "seq",  "sha1sum",
      "sleep",    "sort",     "tail", "tee",       "test",  "touch", "tr",  "uniq"};
  return std::binary_search(std::begin(programs), std::end(programs), name);
}

/// The tool of 9front's that `command` is under --system=plan9, or null.
inline const tools::Tool* findNineFrontTool(std::string_view command) {
  command.remove_prefix(command.starts_with("/bin/") ? 5 : 0);
  return command.starts_with("aux/") ? tools::find(command) : nullptr;
}

/// The dialect in which `tool`, called as `command`, runs whatever `$path` holds, if it does.
inline std::optional<tools::Dialect> standaloneDialect(ToolMode mode, const tools::Tool& tool,
                                                       std::string_view command) {
  using tools::Dialect;
  if (!isStandalone(mode))
    return std::nullopt;
  if (tool.name.starts_with("aux/"))
    return Dialect::Plan9port;
  // Any other path names a file of the user's own.
  const Spelling spelling = spellingOf(mode, command);
  if (spelling == Spelling::Elsewhere)
    return std::nullopt;
  // Each system's scripts also use the few tools that only the other has, such as true and read.
  if (!tool.plan9)
    return Dialect::Gnu;
  if (mode != ToolMode::NineBase)
    return mode == ToolMode::Gnu && tool.gnu ? Dialect::Gnu : Dialect::Plan9port;
  const bool inNineBase = isInNineBase(tool.name);
  if (tool.gnu && (spelling == Spelling::InSystem || !inNineBase))
    return Dialect::Gnu;
  return inNineBase ? Dialect::NineBase : Dialect::Plan9port;
}

} // namespace rc
