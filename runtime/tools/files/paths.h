// What the tools that change files need to know of paths and trees.
#pragma once

#include "runtime/tools/support/arguments.h"

namespace rc::tools {

/// Walks recurse, and leave a deeper tree to the real program.
inline constexpr int deepestTree = 128;

inline bool isSameFile(const struct stat& a, const struct stat& b) {
  return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/// With one slash between them, unless `directory` ends in its own.
std::string joinPath(std::string_view directory, std::string_view name);
/// Without any slash. Empty for the root.
std::string_view lastComponent(std::string_view path);
/// Whether `path` is the root, or ends in `.` or `..`, and so is no entry that could be removed.
bool isNameless(std::string_view path);
/// Whether `path` is a link, and a slash that leads through it.
bool endsInFollowedLink(Files& files, std::string_view path);

/// Whether another user could swap an entry of `directory` for a link between two calls. The real
/// programs guard against that by descriptors, so a tool that goes by names leaves it to them.
bool isExposed(Invocation& call, const struct stat& directory);
/// The same for the directory that holds `path`.
bool liesExposed(Invocation& call, std::string_view path);

/// What cp, mv and ln make of their operands.
struct Transfer {
  std::string from;
  std::string to;
};
enum class Destination : unsigned char { MayBeDirectory, MayBeDirectoryButNoLink, IsFile };

/// Pairs each source with its new name. Gives what the tool is to end with, if that cannot be done.
std::optional<Outcome> planTransfers(Invocation& call, std::string_view tool, Words operands,
                                     Destination kind, std::vector<Transfer>& transfers);

/// Replaces each byte with a random letter or digit. Gives 0 or a negated `errno` value.
int randomise(Invocation& call, std::span<char> name);

} // namespace rc::tools
