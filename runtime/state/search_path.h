// Finding programs in $path, and telling whether one is a program that we can imitate.
#pragma once

#include "runtime/host/system.h"
#include "runtime/space/name_space.h"
#include "runtime/state/installed.h"
#include "runtime/state/symbols.h"

#include <vector>

namespace rc {

class SearchPath {
public:
  SearchPath(const System& host, const NameSpace& space, const Value& path)
      : host_(host), space_(space), path_(path), installed_(host) {}

  /// The files that `name` may stand for, in order. Never empty.
  std::vector<std::string> candidates(std::string_view name) const;
  /// The first candidate that is an executable file.
  std::optional<std::string> findProgram(std::string_view name) const;

  /// The program that the name leads to, if it is recognised.
  const std::optional<KnownProgram>& programOf(Symbol& name) {
    if (name.programEpoch != epoch())
      resolveTool(name);
    return name.program;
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
  void resolveTool(Symbol& name);
  /// Clears `lasting` if the answer could change though no process has run.
  std::optional<KnownProgram> search(std::string_view name, bool& lasting);

  const System& host_;
  const NameSpace& space_;
  const Value& path_;
  List pathSeen_;
  Size changesSeen_ = 0;
  Size epoch_ = 1;
  Installed installed_;
};

} // namespace rc
