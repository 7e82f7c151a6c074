// Copying files and trees, for cp and for a mv between file systems.
#pragma once

#include "runtime/tools/files/errand.h"
#include "runtime/tools/files/paths.h"

#include <set>

namespace rc::tools {

class Copier {
public:
  struct Manner {
    /// Copies trees, and links as links.
    bool recurses = false;
    /// Keeps modes, owners and times.
    bool preserves = false;
    /// Would have to keep hard links between the files.
    bool keepsLinks = false;
    /// Replaces a file that cannot be opened.
    bool forces = false;
    /// The caller clears the destination, and only lost contents count as a failure.
    bool moves = false;
  };

  Copier(Errand& errand, Manner manner) : errand_(errand), files_(errand.files), manner_(manner) {}

  /// Whether all of it has arrived.
  bool copy(const Transfer& transfer);
  /// Readies it for another rehearsal.
  void forget() { met_.clear(); }

private:
  struct Job : Transfer {
    struct stat source;
    /// What the destination leads to, if it exists.
    std::optional<struct stat> old;
    int depth;
  };

  bool copy(Job& job);
  bool inspectDestination(Job& job);
  bool isUsual(const Job& job);
  bool canPreserve(const Job& job);
  bool copyFile(const Job& job);
  bool copyLink(const Job& job);
  bool copyDirectory(const Job& job);
  bool copyEntries(const Job& job);
  bool preserve(const Job& job);

  Errand& errand_;
  Files& files_;
  const Manner manner_;
  /// The directories, and the files with several names, that the rehearsal has met.
  std::set<std::pair<dev_t, ino_t>> met_;
};

} // namespace rc::tools
