#include "driver/support/inputs.h"

#include "driver/support/files.h"
#include "driver/support/text.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <climits>
#include <cstdio>

namespace rc::driver {
namespace {

namespace fs = llvm::sys::fs;

bool isRcScript(const std::string& path) {
  if (path.ends_with(".rc"))
    return true;
  std::FILE* file = std::fopen(path.c_str(), "re");
  if (!file)
    return false;
  // Linux reads no more of a `#!` line.
  char start[256];
  std::size_t size = std::fread(start, 1, sizeof start, file);
  std::fclose(file);
  return isOneOf(interpreterOf(Source::file({start, size}).text()), "rc rcsh");
}

/// Skips links, which could lead out of the folder or in a circle, and hidden folders.
struct Search {
  std::vector<std::string> scripts;
  std::vector<std::string> failures;
  std::size_t entriesLeft = SIZE_MAX;

  void run(const std::string& folder, int levels) {
    std::error_code error;
    std::vector<std::string> entries;
    for (fs::directory_iterator entry(folder, error), end;
         !error && entry != end && entriesLeft > 0; entry.increment(error), --entriesLeft)
      entries.push_back(entry->path());
    if (error)
      failures.push_back(folder + ": " + error.message());
    llvm::sort(entries);
    for (const std::string& path : entries) {
      fs::file_type type = fs::get_file_type(path, /*Follow=*/false);
      if (type == fs::file_type::regular_file && isRcScript(path))
        scripts.push_back(path);
      else if (type == fs::file_type::directory_file && levels > 0 &&
               !llvm::sys::path::filename(path).starts_with("."))
        run(path, levels - 1);
    }
  }
};

} // namespace

int forEachScript(const std::vector<std::string>& operands,
                  const std::function<int(const std::string& path, std::string saved)>& action) {
  Search search;
  for (const std::string& operand : operands) {
    if (operand != "-" && fs::is_directory(operand))
      search.run(operand, INT_MAX);
    else
      search.scripts.push_back(operand);
  }
  int code = 0;
  for (const std::string& failure : search.failures)
    code = fail(llvm::createStringError(failure));
  for (const std::string& path : search.scripts) {
    llvm::Expected<std::string> saved = readScript(path);
    code |= saved ? action(path, std::move(*saved)) : fail(saved.takeError());
  }
  return code;
}

std::vector<std::string> scriptsNear(const std::string& folder, int levels) {
  Search search{.entriesLeft = 5000};
  search.run(folder.empty() ? "." : folder, levels);
  return std::move(search.scripts);
}

} // namespace rc::driver
