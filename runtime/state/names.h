// What names mean. A subshell with no process may change the variables, because the undo log takes
// that back. All else here is a cache that notices by itself, or takes an `OwnProcess` to change.
#pragma once

#include "runtime/state/environment.h"
#include "runtime/state/eval_cache.h"
#include "runtime/state/search_path.h"
#include "runtime/state/symbols.h"
#include "runtime/state/variables.h"

namespace rc {

struct Names {
  Names(Core& core, const System& host, Stack& stack)
      : star(makeRegister(core.arguments, "*")), statusSymbol(makeRegister(core.status, "status")),
        environment(core, symbols, stack), variables(core, symbols, environment), space(host),
        searchPath(host, space, path.value) {}

  /// A name that the script has made up, and may never use again. Unless the caller gives it a
  /// value or a holder, the next call may free it.
  Symbol& passingName(std::string_view name) {
    if (symbols.isDueForSweep()) {
      environment.dropUnused();
      symbols.sweep();
    }
    return symbols.unpinned(name);
  }

  /// Leaves what a new rc would import.
  void startAfresh(OwnProcess process) {
    variables.flatten(process);
    environment.passToChild(process);
  }

  Symbols symbols;
  Symbol& star;
  Symbol& statusSymbol;
  Symbol& path = symbols["path"];
  Symbol& pid = symbols["pid"];
  Symbol& ifs = symbols["ifs"];
  Environment environment;
  Variables variables;
  NameSpace space;
  SearchPath searchPath;
  EvalCache evalCache;

private:
  Symbol& makeRegister(Slot*& slot, std::string_view name) {
    Symbol& symbol = symbols[name];
    symbol.watch = Symbol::Watch::Register;
    slot = &symbol;
    return symbol;
  }
};

} // namespace rc
