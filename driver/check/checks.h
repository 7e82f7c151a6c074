// The checks, one file each.
#pragma once

#include "driver/analysis/context.h"

namespace rc::driver {

void checkAssignments(Context& context);
void checkBuiltins(Context& context);
void checkCharacters(Context& context);
void checkConditions(Context& context);
void checkEmptiness(Context& context);
void checkExpansion(Context& context);
void checkFunctions(Context& context);
void checkIfNot(Context& context);
void checkLayout(Context& context);
void checkLists(Context& context);
void checkLoops(Context& context);
void checkNames(Context& context);
void checkPatterns(Context& context);
void checkQuoting(Context& context);
void checkReachability(Context& context);
void checkRedirections(Context& context);
void checkScopes(Context& context);
void checkShapes(Context& context);
void checkShCommands(Context& context);
void checkShExpansions(Context& context);
void checkSpelling(Context& context);
void checkStatus(Context& context);
void checkSubscripts(Context& context);
void checkTestCalls(Context& context);

// What several checks share.

/// For a bare word that is the name of a variable.
void reportMissingDollar(Context& context, const ast::Word& word);

/// Whether the call's output is piped to bc, dc or hoc.
bool feedsCalculator(const Context& context, const ast::Simple& call);

/// Whether a file's name, as it is written, suggests a device or a pipe.
bool namesDevice(std::string_view text);

} // namespace rc::driver
