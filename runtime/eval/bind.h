// The programs of Plan 9 that work on the name space: bind, unmount, ns and mount.
#pragma once

#include "runtime/value/status.h"

#include <optional>

namespace rc {

struct Shell;

bool isNameSpaceCommand(std::string_view name);

/// Nothing if the name is none of them.
std::optional<Ending> runNameSpaceCommand(Shell& shell, std::string_view name,
                                          const Value& arguments);

} // namespace rc
