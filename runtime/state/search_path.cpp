#include "runtime/state/search_path.h"

#include <sys/stat.h>
#include <unistd.h>

#include <climits>

namespace rc {

std::vector<std::string> SearchPath::candidates(std::string_view name) const {
  const Value& path = path_;
  if (path.count == 0 || name.starts_with('/') || name.starts_with("./") || name.starts_with("../"))
    return {std::string(name)};
  std::vector<std::string> files;
  files.reserve(path.count);
  for (const Word& directory : path)
    files.emplace_back(textOf(directory)).append(directory.size() > 0 ? "/" : "").append(name);
  return files;
}

std::optional<std::string> SearchPath::findProgram(std::string_view name) const {
  for (std::string& file : candidates(name)) {
    struct stat status{};
    const Target target = space_.resolve(file.c_str());
    if (space_.access(target, X_OK) == 0 && space_.status(target, status) == 0 &&
        S_ISREG(status.st_mode))
      return std::move(file);
  }
  return std::nullopt;
}

std::optional<KnownProgram> SearchPath::search(std::string_view name, bool& lasting) {
  for (const std::string& file : candidates(name)) {
    lasting = lasting && installed_.isSystemDirectory(directoryOf(file));
    // As in a search for a real program, what cannot be reached or run is passed over.
    struct stat status{};
    const Target target = space_.resolve(file.c_str());
    int result = space_.status(target, status);
    if (result == 0)
      result = S_ISREG(status.st_mode) ? space_.access(target, X_OK) : -EACCES;
    if (result == 0 && target.kind != Target::Kind::Disk)
      break;
    if (result == 0) {
      std::optional<KnownProgram> program = installed_.programIn(target.path(), status);
      lasting = lasting && program;
      return program;
    }
    if (result != -ENOENT && result != -ENOTDIR && result != -EACCES && result != -ELOOP &&
        result != -ENAMETOOLONG)
      break;
  }
  lasting = false;
  return std::nullopt;
}

void SearchPath::resolveTool(Symbol& name) {
  // What a system directory holds is remembered until another process has run. Any other
  // directory is looked in every time.
  bool lasting = true;
  name.program = search(name.name, lasting);
  name.programEpoch = lasting ? epoch_ : 0;
}

SearchPath::RcKind SearchPath::rcKindOf(std::string_view name) {
  std::optional<std::string> file = findProgram(name);
  char real[PATH_MAX];
  if (!file || host_.retry(&rc_host::realpath, file->c_str(), real) < 0)
    return RcKind::Other;
  if (baseName(real) == "rcsh")
    return installed_.isBinary(real) ? RcKind::Rcsh : RcKind::Other;
  bool lasting = false;
  return baseName(real) == "rc" && search(real, lasting) ? RcKind::Plan9 : RcKind::Other;
}

} // namespace rc
