// The history file, whose format is given in docs/rcsh.md.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rc::history {

/// The entries in the last few megabytes of the file, oldest first.
std::vector<std::string> load(const std::string& path);

/// Makes the file and its folders if need be. Returns 0 or a negated errno value.
int append(const std::string& path, std::string_view entry);

} // namespace rc::history
