// Finding programs in $path, and telling whether one is a system copy that we can imitate.
#pragma once

#include "runtime/host/system.h"
#include "runtime/state/symbols.h"

#include <map>
#include <vector>

namespace rc {

class SearchPath {
public:
  SearchPath(const System& host, const Value& path) : host_(host), path_(path) {}

  /// The files that `name` may stand for, in order. Never empty.
  std::vector<std::string> candidates(std::string_view name) const;
  /// The first candidate that is an executable file.
  std::optional<std::string> findProgram(std::string_view name) const;

  /// Whose tool the name resolves to, if it is a known system copy.
  std::optional<tools::Dialect> dialectOf(Symbol& name) {
    return name.dialectEpoch == epoch() ? name.dialect : resolveTool(name);
  }

  enum class RcKind : unsigned char { Other, Plan9, Rcsh };
  RcKind rcKindOf(std::string_view name);

private:
  /// Changes with `$path`, and whenever what is installed may have. Nobody needs to say when.
  Size epoch() {
    if (host_.changes() != changesSeen_ || !isSameList(path_, pathSeen_)) {
      changesSeen_ = host_.changes();
      pathSeen_ = path_;
      ++epoch_;
    }
    return epoch_;
  }
  std::optional<tools::Dialect> resolveTool(Symbol& name);
  std::optional<tools::Dialect> systemOf(std::string_view file);

  const System& host_;
  const Value& path_;
  List pathSeen_;
  Size changesSeen_ = 0;
  Size epoch_ = 1;
  std::map<std::string, std::optional<tools::Dialect>, std::less<>> systems_;
};

inline std::string_view baseName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

} // namespace rc
