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
  Variables(const Variables&) = delete;
  ~Variables();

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

  void bind(Symbol& variable, List value) {
    if (core_.nextBinding == core_.endOfBindings)
      growBindings();
    *core_.nextBinding = {&variable, writable(variable)};
    ++core_.nextBinding;
    ++variable.bindings;
    variable.value = value.release();
  }
  void unbind() {
    RC_INVARIANT(depth() > floor_, "only a visible temporary can end");
    const auto& [variable, covered] = core_.nextBinding[-1];
    abi::rc_drop(&writable(symbolOf(variable)));
    variable->value = covered;
    --variable->bindings;
    --core_.nextBinding;
  }

  /// How many temporaries there are.
  Size depth() const { return core_.nextBinding - bindings_.get(); }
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

  /// Replaces one list by another wherever the variable has it, has had it or will have it again.
  void substitute(Symbol& variable, const Value& old, const List& value);

  /// Puts the temporaries out of sight for as long as it lives, so that their values are global.
  class Floor {
  public:
    explicit Floor(Variables& variables);
    Floor(const Floor&) = delete;
    ~Floor();

  protected:
    /// Ends the temporaries that have begun since, and gives those that are out of sight.
    std::span<Binding> hidden();

    Variables& variables_;

  private:
    Size below_;
  };

  /// The same, but it shows the global values. The undo log cannot follow writes to globals that
  /// temporaries cover.
  class GlobalScope : Floor {
  public:
    GlobalScope(Variables& variables, OwnProcess);
    ~GlobalScope();
  };

private:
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
  static Symbol& symbolOf(Slot* slot) { return static_cast<Symbol&>(*slot); }
  std::span<Binding> bindings() const { return {bindings_.get(), depth()}; }
  void growBindings();
  void mirrorPath(Symbol& written);

  Core& core_;
  Environment& environment_;
  Symbol& path_;
  Symbol& upperPath_;
  Size loggingFor_ = 0;
  /// Compiled code pushes and pops these through `Core`.
  std::unique_ptr<Binding[]> bindings_;
  /// The bindings below this are out of sight.
  Size floor_ = 0;
  std::vector<Change> changes_;
};

} // namespace rc
