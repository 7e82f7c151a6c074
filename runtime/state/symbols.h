// Names, interned: each has one slot for its variable and one for its function.
#pragma once

#include "frontend/ast.h"
#include "runtime/host/stack.h"
#include "runtime/state/installed.h"
#include "runtime/tools/support/tool.h"
#include "runtime/value/list.h"

#include <memory>
#include <optional>

namespace rc {

struct CompiledScript;
struct Shell;
struct Symbol;

/// The arguments, and a set of `CommandFlags`.
using Builtin = void(Shell&, List&& arguments, long flags);

/// A syntax tree, and how to say where its commands stand.
struct Tree {
  // Not `= default`, under which make_shared would zero the arena.
  Tree() {}
  Tree(const Tree&) = delete;
  ~Tree();

  ast::Arena arena;
  /// The names that its words have been bound to, each of which counts it as a holder.
  std::pmr::vector<Symbol*> held{&arena};
  /// As in `Place`. Without it, as in `eval`, errors are reported at the command that runs the
  /// tree.
  std::optional<unsigned> file;
};

/// A function's body: compiled code, a tree, or text from the environment that is yet to be parsed.
struct Function {
  /// The body as whatis prints it.
  std::string_view printedText(Stack& stack);

  Code code = nullptr;
  const ast::Block* body = nullptr;
  std::shared_ptr<Tree> tree;
  /// The body as whatis prints it. Empty for a tree until that is needed.
  std::string_view text;
  std::string printed;
  /// Flag e was set when it was read.
  bool strict = false;
};

struct Symbol : Slot {
  explicit Symbol(std::string_view name) : Slot{emptyValue}, name(name) {}
  Symbol(const Symbol&) = delete;
  ~Symbol() { abi::rc_drop(&value); }

  /// Whether nothing would notice if it were freed.
  bool isUnused() const {
    return !isPinned && holders == 0 && value.count == 0 && bindings == 0 && savedIn == 0 &&
           !function;
  }

  const std::string name;
  /// Someone may keep a reference to it for good.
  bool isPinned = false;
  Size holders = 0;

  // As a variable
  /// The subshell whose undo log already holds the old value.
  Size savedIn = 0;
  enum class Watch : unsigned char {
    /// The write barrier sees the first write after each change of `Core::stamp`.
    FirstWrite,
    /// `path` and `PATH`, which mirror each other.
    EveryWrite,
    /// `*` and `status`, which calls and commands write with no barrier. So a snapshot copies them,
    /// and the environment always takes them to have changed.
    Register,
  };
  Watch watch = Watch::FirstWrite;
  bool isMirrored() const { return watch == Watch::EveryWrite; }
  /// The environment block has yet to hear of a change.
  bool valueStale = false;
  bool functionStale = false;
  Symbol* nextStale = nullptr;

  // As a command
  std::shared_ptr<Function> function;
  /// The fields below have been looked up.
  bool classified = false;
  bool namesShell = false;
  Builtin* builtin = nullptr;
  const tools::Tool* tool = nullptr;
  const CompiledScript* script = nullptr;
  /// What a search for the tool found, and `SearchPath::epoch` at the time.
  std::optional<KnownProgram> program;
  Size programEpoch = 0;
};

/// An open-addressed table: std::unordered_map took a seventh of the time of `eval`.
class Symbols {
public:
  Symbols() = default;
  Symbols(const Symbols&) = delete;
  ~Symbols();

  /// The symbol lasts as long as the shell.
  Symbol& operator[](std::string_view name) {
    Symbol& symbol = unpinned(name);
    symbol.isPinned = true;
    return symbol;
  }
  /// The symbol lasts until it is unused at a `sweep`.
  Symbol& unpinned(std::string_view name);
  /// Whether enough names have come since the last sweep to pay for another.
  bool isDueForSweep() const { return size_ >= nextSweep_; }
  void sweep();
  Symbol* find(std::string_view name) const;

  /// `action` must not intern a name.
  template <class Action> void forEach(Action action) const {
    for (const Bucket& bucket : std::span(buckets_.get(), capacity_))
      if (bucket.symbol)
        action(*bucket.symbol);
  }

private:
  struct Bucket {
    std::unique_ptr<Symbol> symbol;
    std::uint32_t hash = 0;
  };

  /// The bucket that has the name, or else the free one where it belongs.
  Bucket& bucketFor(std::string_view name, std::uint32_t hash) const;
  void grow();

  Size capacity_ = 128;
  Size size_ = 0;
  Size nextSweep_ = 1024;
  std::unique_ptr<Bucket[]> buckets_ = std::make_unique<Bucket[]>(capacity_);
};

} // namespace rc
