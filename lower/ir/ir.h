// The IR: structured regions of calls into the runtime, with single-assignment temporaries.
// A temporary is visible in the rest of its region and in the regions inside that, so there are no
// phi nodes. The IR and its text are internal.
#pragma once

#include "frontend/source.h"
#include "lower/ir/ops.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace rc {
struct Script;
}

namespace rc::ir {

struct Operand {
  enum class Kind : std::uint8_t {
    /// No result, or a null name.
    None,
    Temporary,
    /// A constant Int or Bool.
    Integer,
    /// The rest are indices into the module's tables.
    Text,
    Words,
    Name,
    /// The value that the variable of this name has when the instruction runs.
    Variable,
    Code,
  };

  Kind kind = Kind::None;
  std::int64_t index = 0;

  static Operand integer(std::int64_t value) { return {Kind::Integer, value}; }
  template <class Enum> static Operand enumerator(Enum value) {
    return integer(static_cast<std::int64_t>(value));
  }
  bool is(Kind wanted) const { return kind == wanted; }
  explicit operator bool() const { return kind != Kind::None; }
  bool operator==(const Operand&) const = default;
};

using Operands = llvm::SmallVector<Operand, 3>;

/// Where in the script an instruction comes from.
struct Origin {
  std::uint32_t line = 0;
  Range range;
};

struct Instruction;

struct Region {
  std::vector<Instruction> body;
  /// The Bool of a loop's or a case's test.
  Operand yield;
};

struct Instruction {
  Op op{};
  Operand result;
  Operands operands;
  std::vector<Region> regions;
  Origin origin;
};

struct Temporary {
  /// `Out` for a list.
  Type type;
  /// A list's place in the frame, from 1, once ownership is settled.
  unsigned slot = 0;
};

struct Function {
  enum class Role : std::uint8_t {
    SetUp,
    Script,
    /// The body of an rc function.
    Definition,
    /// A subshell's body, or a piece moved out to keep its function small.
    Part,
  };

  Role role = Role::Part;
  /// For people: the rc function or script that the code belongs to. Not unique.
  std::string name;
  /// An index into `Module::scripts`.
  std::size_t script = 0;
  std::uint32_t line = 0;
  Region body;
  std::vector<Temporary> temporaries;
  unsigned frameSize = 0;
  /// It is worth optimising, with the runtime's fast paths inlined.
  bool hot = false;
};

using Words = std::vector<std::string>;

/// Distinct values, numbered in the order of their first use.
template <class T> class Table {
public:
  std::int64_t intern(T value) {
    auto [entry, added] = indices_.try_emplace(std::move(value), values_.size());
    if (added)
      values_.push_back(&entry->first);
    return entry->second;
  }
  const T& operator[](std::size_t index) const { return *values_[index]; }
  std::size_t size() const { return values_.size(); }

private:
  std::map<T, std::int64_t> indices_;
  std::vector<const T*> values_;
};

struct Module {
  struct ScriptInfo {
    /// The name in messages and debug information.
    std::string file;
    const Script* script;
  };

  Operand text(std::string value) { return {Operand::Kind::Text, texts.intern(std::move(value))}; }
  Operand words(Words value) { return {Operand::Kind::Words, constants.intern(std::move(value))}; }
  Operand word(std::string value) { return words(Words{std::move(value)}); }
  Operand name(std::string value) { return {Operand::Kind::Name, names.intern(std::move(value))}; }

  /// Null unless the operand is a constant list.
  const Words* constant(Operand operand) const {
    return operand.is(Operand::Kind::Words) ? &constants[operand.index] : nullptr;
  }
  /// Whether the operand is this name, or its variable.
  bool refersTo(Operand operand, llvm::StringRef spelling) const {
    return (operand.is(Operand::Kind::Name) || operand.is(Operand::Kind::Variable)) &&
           names[operand.index] == spelling;
  }

  std::vector<ScriptInfo> scripts;
  /// The first sets the program up.
  std::deque<Function> functions;
  Table<std::string> texts;
  Table<Words> constants;
  Table<std::string> names;
  /// Each list is now taken or dropped exactly once, and has a slot.
  bool ownershipSettled = false;
};

inline Operand variableOf(Operand name) { return {Operand::Kind::Variable, name.index}; }

/// Visits the instructions of a region and of all regions inside it, in order.
void forEachInstruction(const Region& region, llvm::function_ref<void(const Instruction&)> action);

std::size_t sizeOf(const Function& function);

/// Appends instructions to a region.
class Builder {
public:
  Builder(Module& module, Function& function, Region& region)
      : module(module), function(function), region_(&region) {}

  /// Returns the result, if the operation has one.
  Operand emit(Op op, llvm::ArrayRef<Operand> operands = {});
  void emitControl(Op op, std::vector<Region> regions, llvm::ArrayRef<Operand> operands = {});
  void keep(Instruction instruction) { region_->body.push_back(std::move(instruction)); }

  /// What `fill` emits, as a region of its own.
  Region region(llvm::function_ref<void()> fill);
  /// The same, yielding what `fill` returns.
  Region test(llvm::function_ref<Operand()> fill);

  Module& module;
  Function& function;
  Origin origin;
  /// How many instructions have been emitted.
  std::size_t count = 0;

private:
  Region* region_;
};

} // namespace rc::ir
