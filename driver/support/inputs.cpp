#include "driver/support/inputs.h"

#include "driver/support/files.h"
#include "driver/support/text.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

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
int search(const std::string& folder, std::vector<std::string>& scripts) {
  int code = 0;
  std::error_code error;
  std::vector<std::string> entries;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    entries.push_back(entry->path());
  if (error)
    code = fail(llvm::createStringError(folder + ": " + error.message()));
  llvm::sort(entries);
  for (const std::string& path : entries) {
    fs::file_type type = fs::get_file_type(path, /*Follow=*/false);
    if (type == fs::file_type::directory_file && !llvm::sys::path::filename(path).starts_with("."))
      code |= search(path, scripts);
    else if (type == fs::file_type::regular_file && isRcScript(path))
      scripts.push_back(path);
  }
  return code;
}

} // namespace

int forEachScript(const std::vector<std::string>& operands,
                  const std::function<int(const std::string& path, std::string saved)>& action) {
  int code = 0;
  std::vector<std::string> scripts;
  for (const std::string& operand : operands) {
    if (operand != "-" && fs::is_directory(operand))
      code |= search(operand, scripts);
    else
      scripts.push_back(operand);
  }
  for (const std::string& path : scripts) {
    llvm::Expected<std::string> saved = readScript(path);
    code |= saved ? action(path, std::move(*saved)) : fail(saved.takeError());
  }
  return code;
}

} // namespace rc::driver
