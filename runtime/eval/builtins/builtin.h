// The commands that must run in the shell. Their complaints go to the standard error that the
// shell started with, as plan9port's do.
#pragma once

#include "runtime/host/descriptors.h"
#include "runtime/state/symbols.h"
#include "runtime/value/body.h"

namespace rc::builtins {

using Entry = std::pair<std::string_view, Builtin*>;
std::span<const Entry> all();
/// The builtin of that name, or null.
Builtin* find(std::string_view name);

Builtin builtin, cd, dot, eval, exec, exit, finit, flag, rfork, shift, ulimit, umask, wait, whatis;

/// Writes to standard output. On a failure it sets a false status and returns false.
bool print(Shell& shell, std::string_view name, std::string_view text);

/// Complains of a failure that does not end the script.
void reportFailure(Shell& shell, std::string_view message);

/// `name=value` and a newline, as whatis prints it.
std::string assignmentText(const Symbol& variable);

/// Searches `$path`. Returns 0 or a negated errno value.
int openDotFile(Shell& shell, std::string_view name, ChannelPtr& channel);
/// Runs `body` in the scope of a dot file: globals, and its own `$0` and `$*`.
void asDotFile(Shell& shell, std::string_view name, List arguments, Body body);

} // namespace rc::builtins
