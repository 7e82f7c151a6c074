// Files with no name, which catch what a function writes.
#pragma once

#include "runtime/host/descriptors.h"

#include <string>

namespace rc {

struct Shell;

/// Fails the command with the message `trouble` if it cannot make one.
ChannelPtr makeScratchFile(Shell& shell, const char* trouble);

std::string writtenTo(Shell& shell, Channel& file);

} // namespace rc
