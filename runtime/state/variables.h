// Writing variables. Values stay in their slots: a temporary saves the old value and puts it back,
// and so does a subshell that has no process.
#pragma once

#include "runtime/host/own_process.h"
#include "runtime/state/environment.h"
#include "runtime/state/symbols.h"
#include "runtime/value/invariant.h"

#include <vector>

namespace rc {

class Variables {
public:
  Variables(Core& core, Symbols& symbols, Environment& environment);

  void assign(Symbol& variable, List value) {
    store(writable(variable), std::move(value));
    if (variable.isMirrored() && variable.bindings == 0)
      mirrorPath(variable);
  }
  /// variable=($variable more) and variable=(more $variable)
  void append(Symbol& variable, const Value& more);
  void prepend(Symbol& variable, const Value& more);
  /// variable=parts[0]^parts[1]^..., unless some part is not a single word.
  [[gnu::always_inline]] bool tryAssignGlued(Symbol& variable, Parts parts) {
    return !variable.isMirrored() && tryGlueInto(writable(variable), parts);
  }

  void bind(Symbol& variable, List value) { cover(variable) = value.release(); }
  /// Starts a temporary. The caller must overwrite the slot, whose value is no longer its own.
  Value& cover(Symbol& variable) {
    Value& slot = writable(variable);
    Binding& binding = bindings_.emplace_back();
    binding.variable = &variable;
    static_cast<Value&>(binding.covered) = slot;
    ++variable.bindings;
    return slot;
  }
  [[gnu::always_inline]] void unbind() {
    RC_INVARIANT(bindings_.size() > floor_, "only a visible temporary can end");
    auto& [variable, covered] = bindings_.back();
    --variable->bindings;
    abi::rc_drop(&writable(*variable));
    variable->value = covered.release();
    bindings_.pop_back();
  }

  /// How many temporaries there are.
  Size depth() const { return bindings_.size(); }
  void unbindTo(Size depth);

  struct Snapshot {
    Size depth;
    Size changes;
    List arguments;
    List status;
  };
  Snapshot snapshot() const {
    return {depth(), changes_.size(), core_.arguments->value, core_.status->value};
  }
  /// Ends the temporaries and calls that began since. Assignments and `$status` stay.
  void unwindTo(const Snapshot& snapshot);
  /// Takes back every write since, which must all have been logged.
  void rollBack(const Snapshot& snapshot);
  /// Logs writes for the subshell with this serial number, or for none if that is 0.
  void logWritesFor(Size serial) {
    loggingFor_ = serial;
    ++core_.stamp;
  }

  /// Makes the visible values the global ones, as they would be in a child rc.
  void flatten(OwnProcess);
  /// Gives the variable this value wherever it has one, under its temporaries too.
  void replaceEverywhere(Symbol& variable, const List& value, OwnProcess);
  /// Sets `$path` and leaves `$PATH` alone.
  void assignPathAlone(List value) { store(writable(path_), std::move(value)); }

  /// Shows the global values for as long as it lives. The undo log cannot follow writes to globals
  /// that temporaries cover.
  class GlobalScope {
  public:
    GlobalScope(Variables& variables, OwnProcess);
    GlobalScope(const GlobalScope&) = delete;
    ~GlobalScope();

  private:
    Variables& variables_;
    Size floor_;
  };

private:
  struct Binding {
    Symbol* variable;
    List covered;
  };
  struct Change {
    Symbol* variable;
    List old;
    Size savedIn;
  };

  /// The slot's value, once all who must know of a write have been told.
  Value& writable(Symbol& variable) {
    if (variable.stamp != core_.stamp)
      noteWrite(variable);
    return variable.value;
  }
  [[gnu::cold]] void noteWrite(Symbol& variable);
  void mirrorPath(Symbol& written);

  Core& core_;
  Environment& environment_;
  Symbol& path_;
  Symbol& upperPath_;
  Size loggingFor_ = 0;
  std::vector<Binding> bindings_;
  /// The bindings below this are out of sight.
  Size floor_ = 0;
  std::vector<Change> changes_;
};

} // namespace rc
