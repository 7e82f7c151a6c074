// Defining and calling functions.
#pragma once

#include "runtime/state/symbols.h"

namespace rc {

/// A null `function` removes the definition.
void define(Shell& shell, Symbol& name, std::shared_ptr<Function> function);

/// The `fn` command.
void defineAll(Shell& shell, const Value& names, Function function);
void undefineAll(Shell& shell, const Value& names);

/// The function of this name, or null. One from the environment is parsed now, and is removed with
/// a complaint unless it is exactly one pair of braces.
Function* functionOf(Shell& shell, Symbol& name);

/// The body as whatis prints it.
std::string_view textOf(Shell& shell, Function& function);

/// Calls the function that `functionOf` has found.
void call(Shell& shell, Symbol& name, List arguments);

} // namespace rc
