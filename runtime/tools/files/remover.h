// Removing files and trees, for rm and for a mv between file systems.
#pragma once

#include "runtime/tools/files/errand.h"

namespace rc::tools {

struct Remover {
  Errand& errand;
  /// As -f: GNU's overlooks a missing file, and Plan 9's any failure.
  bool forces = false;
  bool recurses = false;
  /// The real program would ask before it removed a file that cannot be written.
  bool asks = false;

  /// Whether the file is gone, or its failure is overlooked.
  bool remove(const std::string& path, int depth = 0);

private:
  bool rehearse(const std::string& path, int depth);
  bool removeEntries(const std::string& path, const std::vector<std::string>& names, int depth);
  bool check(int error, std::string_view path);
};

} // namespace rc::tools
