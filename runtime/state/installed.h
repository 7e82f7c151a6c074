// What the programs on this system really are.
#pragma once

#include "runtime/host/system.h"
#include "runtime/tools/support/release.h"
#include "runtime/tools/support/tool.h"

#include <map>

namespace rc {

/// A program that a tool may stand in for.
struct KnownProgram {
  tools::Dialect dialect = tools::Dialect::Gnu;
  tools::Release release;
};

class Installed {
public:
  explicit Installed(const System& host) : host_(host) {}

  /// What the executable `file` is, if it is the program that its name promises. It is read again
  /// only when `status` shows that it has changed.
  std::optional<KnownProgram> programIn(const std::string& file, const struct stat& status);

  /// Whether `file` is machine code, and so no script that wraps a program.
  bool isBinary(std::string_view file) const;

  /// Whether `directory` is /bin, /usr/bin or the bin of a Plan 9 tree, however it is spelled.
  bool isSystemDirectory(std::string_view directory);

private:
  struct Stamp {
    dev_t device;
    ino_t inode;
    off_t size;
    time_t seconds;
    long nanoseconds;

    bool operator==(const Stamp&) const = default;
  };
  struct Verdict {
    Stamp stamp;
    std::optional<KnownProgram> program;
  };

  std::optional<tools::Dialect> treeOf(std::string_view directory) const;

  const System& host_;
  std::map<std::string, Verdict, std::less<>> files_;
  std::map<std::string, bool, std::less<>> directories_;
};

inline std::string_view baseName(std::string_view path) { return path.substr(path.rfind('/') + 1); }
/// With its slash.
inline std::string_view directoryOf(std::string_view path) {
  return path.substr(0, path.rfind('/') + 1);
}

} // namespace rc
