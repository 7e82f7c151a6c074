#include "runtime/state/search_path.h"

#include <sys/stat.h>
#include <unistd.h>

#include <climits>

namespace rc {

using tools::Dialect;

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
    if (host_.retry(&rc_host::access, file.c_str(), X_OK) == 0 &&
        host_.retry(&rc_host::stat, file.c_str(), &status) == 0 && S_ISREG(status.st_mode))
      return std::move(file);
  }
  return std::nullopt;
}

/// Whose programs the directory of `file` holds. Plan 9 trees are known by the files of their rc.
std::optional<Dialect> SearchPath::systemOf(std::string_view file) {
  std::string_view directory = file.substr(0, file.rfind('/') + 1);
  if (directory == "/usr/bin/" || directory == "/bin/")
    return Dialect::Gnu;
  if (!directory.starts_with('/') || !directory.ends_with("/bin/"))
    return std::nullopt;
  if (auto known = systems_.find(directory); known != systems_.end())
    return known->second;
  auto has = [&](std::string_view name) {
    return host_.retry(&rc_host::access, (std::string(directory) += name).c_str(), F_OK) == 0;
  };
  std::optional<Dialect> system;
  if (has("cleanname") && has("mtime"))
    system = has("../etc/rcmain") ? std::optional(Dialect::NineBase)
             : has("../rcmain")   ? std::optional(Dialect::Plan9port)
                                  : std::nullopt;
  return systems_.emplace(directory, system).first->second;
}

std::optional<Dialect> SearchPath::resolveTool(Symbol& name) {
  // What a system directory holds is remembered until another process has run. Any other
  // directory is looked in every time.
  bool lasting = true;
  name.dialect = std::nullopt;
  for (const std::string& file : candidates(name.name)) {
    std::optional<Dialect> system = systemOf(file);
    lasting = lasting && system;
    struct stat status{};
    int result = host_.retry(&rc_host::lstat, file.c_str(), &status);
    if (result == -ENOENT || result == -ENOTDIR)
      continue;
    // A link of either kind may lead to a multi-call program such as BusyBox.
    if (result == 0 && S_ISREG(status.st_mode) && status.st_nlink == 1 &&
        (status.st_mode & S_IXOTH))
      name.dialect = system;
    lasting = lasting && result == 0;
    break;
  }
  name.dialectEpoch = lasting ? epoch_ : 0;
  return name.dialect;
}

SearchPath::RcKind SearchPath::rcKindOf(std::string_view name) {
  std::optional<std::string> file = findProgram(name);
  char real[PATH_MAX];
  if (!file || host_.retry(&rc_host::realpath, file->c_str(), real) < 0)
    return RcKind::Other;
  if (baseName(real) == "rcsh")
    return RcKind::Rcsh;
  bool plan9 = baseName(real) == "rc" && systemOf(real).value_or(Dialect::Gnu) != Dialect::Gnu;
  return plan9 ? RcKind::Plan9 : RcKind::Other;
}

} // namespace rc
