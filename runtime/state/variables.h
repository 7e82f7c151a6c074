// Writing variables. Values stay in their slots: a temporary saves the old value and puts it back,
// and so does a subshell that has no process.
#pragma once

#include "runtime/state/symbols.h"

#include <vector>

namespace rc {

/// parts[0]^parts[1]^..., or an error.
List concatOrFail(Shell& shell, Parts parts);

class Variables {
public:
  Variables(Shell& shell, const Size& stamp) : shell_(shell), stamp_(stamp) {}

  void assign(Symbol& variable, List value) {
    store(writable(variable), std::move(value));
    if (variable.mirrored && variable.bindings == 0)
      mirrorPath(variable);
  }
  /// variable=($variable more) and variable=(more $variable)
  void append(Symbol& variable, const Value& more);
  void prepend(Symbol& variable, const Value& more);
  /// variable=parts[0]^parts[1]^...
  [[gnu::always_inline]] void assignConcat(Symbol& variable, Parts parts) {
    if (variable.mirrored || !tryGlueInto(writable(variable), parts))
      assign(variable, concatOrFail(shell_, parts));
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
    auto& [variable, covered] = bindings_.back();
    --variable->bindings;
    abi::rc_drop(&writable(*variable));
    variable->value = covered.release();
    bindings_.pop_back();
  }

  struct Mark {
    Size bindings;
    Size changes;
  };
  Mark mark() const { return {bindings_.size(), changes_.size()}; }
  void unbindTo(Mark mark);
  /// Takes back all writes that subshells have made since `mark`.
  void rollBack(Mark mark);
  /// Makes the next write of each variable take the slow path.
  void watchWrites();

  /// Makes the visible values the global ones, as they would be in a child rc.
  void flatten();
  /// Gives the variable this value wherever it has one, under its temporaries too.
  void replaceEverywhere(Symbol& variable, const List& value);

  /// Shows the global values for as long as it lives.
  class GlobalScope {
  public:
    explicit GlobalScope(Variables& variables);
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
    if (variable.stamp != stamp_)
      noteWrite(variable);
    return variable.value;
  }
  [[gnu::cold]] void noteWrite(Symbol& variable);
  void mirrorPath(Symbol& written);

  Shell& shell_;
  /// `Core::stamp`
  const Size& stamp_;
  std::vector<Binding> bindings_;
  /// The bindings below this are out of sight.
  Size floor_ = 0;
  std::vector<Change> changes_;
};

/// The word that a computed variable name must be.
std::string_view singleName(Shell& shell, const Value& name, NameUse use);

/// The value of the variable with a computed name.
List lookUp(Shell& shell, const Value& name, NameUse use);

/// The text of a here document with its variables replaced.
List interpolate(Shell& shell, std::string_view text);

} // namespace rc
