// Opening files on behalf of a script.
#pragma once

#include "frontend/ast.h"
#include "runtime/host/descriptors.h"
#include "runtime/value/list.h"

namespace rc {

struct Shell;

/// Opens `path` as open(2) would in a process that had the shell's table of descriptors. Returns 0
/// or a negated errno value.
int openChannel(Shell& shell, const char* path, int flags, ChannelPtr& channel);

/// A file that is read from memory.
ChannelPtr channelOfFile(std::string_view bytes, const struct stat& status);

/// `target` is a file name, or the text of a here document.
void redirect(Shell& shell, ast::Redirection::Operation operation, int number, const Value& target);

/// >[number=original]
void duplicate(Shell& shell, int number, int original);

} // namespace rc
