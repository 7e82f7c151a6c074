// The life of a shell, from its first variables to `sigexit`.
#pragma once

#include "runtime/host/own_process.h"
#include "runtime/value/body.h"
#include "runtime/value/status.h"

namespace rc {

struct Shell;
struct CompiledScript;

/// Imports the environment and sets the variables that rc starts with. `program` is `$rcname`.
void startShell(Shell& shell, char** envp, std::string_view flags, std::string_view program);
/// The second half of that, for a shell whose variables are already there.
void setStartingState(Shell& shell, std::string_view flags, std::string_view program, OwnProcess);
/// As much of that as the undo log covers.
void setStartingVariables(Shell& shell, std::string_view program, List pid);

/// Sets `$0` and `$*`.
void setArguments(Shell& shell, std::string_view name, List arguments);
/// The words of a null-terminated vector that outlives the shell.
List borrowWords(char** words);

/// Lets the shell use the stack that the process started with.
void adoptProcessStack(Shell& shell);

void runCompiled(Shell& shell, const CompiledScript& script);

/// Runs `body` as all that the shell has to do, and then `sigexit`. A shell that owns its process
/// may end it without returning.
Ending runToEnd(Shell& shell, Body body);

} // namespace rc
