// Telling an awk program by its first line.
#pragma once

#include <optional>
#include <string_view>

namespace rc::tools {

bool isAwk(std::string_view command);

/// The command that a file which starts with `head` is given to after `-f`, if that is an awk:
/// `/bin/awk` for `#!/bin/awk -f`, and `awk` for `#!/usr/bin/env -S awk -f`.
std::optional<std::string_view> awkOfScript(std::string_view head);

} // namespace rc::tools
