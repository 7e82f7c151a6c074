#include "runtime/process/glob.h"

#include "runtime/process/shell.h"
#include "runtime/value/wildcard.h"

#include <algorithm>

namespace rc {
namespace {

using Paths = std::vector<std::string>;

/// Finding nothing is no error, but being unable to look is: the result would be silently wrong.
void checkLookup(Shell& shell, int result, const std::string& path) {
  if (result == -EMFILE || result == -ENFILE || result == -ENOMEM || result == -EIO)
    failSystem(shell, "can't expand a pattern", result, path);
}

/// Extends each of the `directories` by the names in it that match.
Paths matchIn(Shell& shell, const Paths& directories, std::string_view pattern) {
  Paths found;
  Paths names;
  for (const std::string& directory : directories) {
    shell.signals.actOnUnhandled();
    std::string path = directory.empty() ? "." : directory;
    checkLookup(shell, shell.space.list(path.c_str(), names), path);
    for (const std::string& name : names)
      if (matches(name, pattern))
        found.push_back(directory + name);
  }
  return found;
}

Paths expand(Shell& shell, std::string_view pattern) {
  Paths paths = {""};
  for (Size wildcard = 0; (wildcard = pattern.find(wildcardMark)) != std::string_view::npos;) {
    Size start = pattern.rfind('/', wildcard) + 1;
    Size end = std::min(pattern.find('/', wildcard), pattern.size());
    for (std::string& path : paths)
      path += pattern.substr(0, start);
    paths = matchIn(shell, paths, pattern.substr(start, end - start));
    pattern.remove_prefix(end);
  }
  if (!pattern.empty()) {
    for (std::string& path : paths)
      path += pattern;
    std::erase_if(paths, [&](const std::string& path) {
      struct stat status{};
      int result = shell.space.status(path.c_str(), status);
      checkLookup(shell, result, path);
      return result < 0;
    });
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

} // namespace

List expandGlobs(Shell& shell, const Value& words) {
  ListBuilder result;
  for (const Word& word : words) {
    if (!hasWildcards(textOf(word))) {
      result.add(word);
      continue;
    }
    Paths paths = expand(shell, textOf(word));
    if (paths.empty())
      paths.push_back(unmarkWildcards(textOf(word)));
    for (const std::string& path : paths)
      result.add(path);
  }
  return result.finish();
}

} // namespace rc
