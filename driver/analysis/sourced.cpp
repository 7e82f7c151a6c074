#include "driver/analysis/sourced.h"

#include "runtime/value/clean_name.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

#include <glob.h>

namespace rc::driver {
namespace {

using namespace ast;
using Paths = std::vector<std::string>;

/// Stands in a pattern for text that only a run can tell. A script cannot hold a NUL.
constexpr char unknownText = '\0';
constexpr std::size_t maxSpellings = 16;
constexpr int maxIndirection = 3;
constexpr int maxLevelsUp = 3;

std::string escapeForGlob(std::string_view text, std::string_view special = "*?[\\") {
  std::string pattern;
  for (char c : text)
    pattern.append(special.find(c) != special.npos, '\\') += c;
  return pattern;
}

/// Patterns for glob(3), with each variable replaced by the values that the script gives it.
Paths spellings(const Unit& unit, const Word& word, int indirection) {
  Paths patterns;
  auto add = [&](const Word* part, int depth) {
    if (part && patterns.size() < maxSpellings)
      llvm::append_range(patterns, spellings(unit, *part, depth));
  };
  if (const auto* literal = word.as<Literal>()) {
    return {literal->quoted ? escapeForGlob(literal->text) : escapeForGlob(literal->text, "\\")};
  } else if (const auto* list = word.as<List>()) {
    for (const Word* item : list->items)
      add(item, indirection);
  } else if (const auto* concat = word.as<Concat>()) {
    patterns = {""};
    for (const Word* part : concat->parts) {
      const Paths tails = spellings(unit, *part, indirection);
      for (const std::string& head : std::exchange(patterns, {}))
        for (const std::string& tail : tails)
          if (patterns.size() < maxSpellings)
            patterns.push_back(head + tail);
    }
  } else if (!isCount(word) && indirection < maxIndirection) {
    for (const Mention& setting : unit.mentions(Space::Variable, variableName(word)).definitions)
      add(setting.value, indirection + 1);
  }
  return patterns.empty() ? Paths{{unknownText}} : patterns;
}

Paths filesMatching(const std::string& folder, std::string_view pattern) {
  Paths paths;
  glob_t matches{};
  if (glob(escapeForGlob(folder).append(pattern).c_str(), 0, nullptr, &matches) == 0)
    for (const char* path : std::span(matches.gl_pathv, matches.gl_pathc))
      if (llvm::sys::fs::is_regular_file(path))
        paths.push_back(cleanName(path));
  globfree(&matches);
  return paths;
}

Paths findAsWritten(const std::string& pattern, Paths folders) {
  if (pattern.starts_with('/'))
    return filesMatching("", pattern);
  if (!pattern.starts_with("./") && !pattern.starts_with("../")) {
    const std::string path = llvm::sys::Process::GetEnv("PATH").value_or("");
    for (llvm::StringRef folder : llvm::split(path, ':'))
      if (!folder.empty())
        folders.push_back(folder.str() + '/');
  }
  for (const std::string& folder : folders)
    if (Paths paths = filesMatching(folder, pattern); !paths.empty())
      return paths;
  return {};
}

/// The longest end wins. A last element alone says too little to be sought in a folder above.
Paths findByEnd(std::string_view pattern, const std::string& folder) {
  for (std::size_t slash = 0; slash != pattern.npos; pattern.remove_prefix(slash + 1)) {
    slash = pattern.find('/');
    if (slash == 0 || pattern.starts_with("./") || pattern.starts_with("../"))
      continue;
    if (slash == pattern.npos && pattern.find_first_of("*?[") != pattern.npos)
      break;
    std::string above = folder;
    for (int level = 0; level <= (slash == pattern.npos ? 0 : maxLevelsUp); ++level, above += "../")
      if (Paths paths = filesMatching(above, pattern); !paths.empty())
        return paths;
  }
  return {};
}

} // namespace

std::string folderOf(std::string_view path) {
  return std::string(path.substr(0, path.rfind('/') + 1));
}

std::vector<std::string> findSourced(const Unit& unit, const Word& word, const std::string& home) {
  const std::string folder = folderOf(unit.script().name);
  Paths all;
  for (const std::string& pattern : spellings(unit, word, 0)) {
    std::size_t unknown = pattern.rfind(unknownText);
    Paths paths = unknown == pattern.npos ? findAsWritten(pattern, {"", home, folder}) : Paths();
    std::size_t known = unknown == pattern.npos ? 0 : pattern.find('/', unknown);
    if (paths.empty() && known != pattern.npos)
      paths = findByEnd(std::string_view(pattern).substr(known), folder);
    llvm::append_range(all, paths);
  }
  return all;
}

} // namespace rc::driver
