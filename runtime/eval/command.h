// Simple commands: deciding what a name stands for, and running it.
#pragma once

#include "runtime/process/program.h"
#include "runtime/state/symbols.h"
#include "runtime/value/status.h"

namespace rc {

/// `flags` is a set of `CommandFlags`.
void run(Shell& shell, Symbol& name, List arguments, long flags);
/// The name is the first of `words`.
void runWords(Shell& shell, List words, long flags);

/// Removes the first of `words`, which are not empty, and interns it.
Symbol& takeName(Shell& shell, List& words);

/// Looks up, once, what the name means apart from any function.
Symbol& classify(Shell& shell, Symbol& name);
/// Whether the name is now neither a function nor a builtin.
bool isProgram(Shell& shell, Symbol& name);

/// Runs what would be a process in plan9port. The name must have been classified.
Progress runProgram(Shell& shell, Symbol& name, const Value& arguments, Launch launch);

/// Runs the builtin or program of this name.
void runWithoutFunctions(Shell& shell, Symbol& name, List arguments, long flags);

/// Ends the shell by running the program of this name.
[[noreturn]] void replaceShell(Shell& shell, Symbol& name, const Value& arguments);

/// The embedded script that `name` stands for, or null.
const CompiledScript* findScript(const Shell& shell, std::string_view name);

} // namespace rc
