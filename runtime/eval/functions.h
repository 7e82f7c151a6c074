// Defining and calling functions.
#pragma once

#include "runtime/host/own_process.h"
#include "runtime/state/symbols.h"

namespace rc {

/// A null `function` removes the definition.
void define(Shell& shell, Symbol& name, std::shared_ptr<Function> function, OwnProcess);
/// Defines the functions that came with the environment.
void importFunctions(Shell& shell);

/// The `fn` command. Flag e reaches the function only if the command is `checked`.
void defineAll(Shell& shell, const Value& names, Function function, bool checked);
void undefineAll(Shell& shell, const Value& names);

/// The function of this name, or null. One from the environment is parsed now, and is removed with
/// a complaint unless it is exactly one pair of braces.
Function* functionOf(Shell& shell, Symbol& name);

/// Calls the function that `functionOf` has found.
void call(Shell& shell, Symbol& name, List arguments);

/// Runs a signal handler or `sigexit`, which see globals, a copy of `$*` and no redirections. False
/// if `functionOf` finds none.
bool runHandler(Shell& shell, Symbol& handler);

} // namespace rc
