// Changes to a script that keep every other byte of its file.
#pragma once

#include "frontend/source.h"

#include <string>
#include <string_view>
#include <vector>

namespace rc::driver {

struct Edit {
  Range range;
  std::string text;
};

/// Applies edits of `source` to the `saved` bytes that it was read from, with that file's line
/// ends. The edits are in order; one that overlaps an earlier one is left out.
std::string applyEdits(std::string_view saved, const Source& source,
                       const std::vector<Edit>& edits);

} // namespace rc::driver
