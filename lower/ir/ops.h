// The IR's operations: a few for control, and one for each entry point of the runtime.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <cstdint>

namespace rc::ir {

/// The types and effects of rcc/abi/entries.def, which describes them.
enum class Type : std::uint8_t {
  Void,
  Bool,
  Int,
  Text,
  Context,
  Name,
  Code,
  Out,
  Take,
  Cursor,
  View,
  Views
};

enum Effects : unsigned {
  Pure = 0,
  Acts = 1,
  Fails = 2,
  ReadsStatus = 4,
  SetsStatus = 8,
  SetsName = 16,
  Runs = 32,
};

enum class Op : std::uint8_t {
  /// Runs its region if its operand holds.
  If,
  /// Runs its second region for as long as the first yields true.
  Loop,
  /// Regions in pairs: runs the second of the first pair whose first yields true.
  Switch,
  /// A region under temporaries, redirections or a pipe, which its own instructions set and undo.
  Scope,
  /// Calls a piece of the same rc code that was moved to a function of its own.
  Invoke,
#define RC_ENTRY(Result, name, ...) name,
#include <rcc/abi/entries.def>
};

struct OpInfo {
  llvm::StringRef name;
  /// `Out` for an entry that makes a list.
  Type result;
  unsigned effects;
  /// As the C function takes them. `Context` and `Out` have no operand; `Views` takes all the rest.
  llvm::ArrayRef<Type> parameters;

  /// The parameter that the operand at this index is passed as, or `Void` if there is none.
  Type operandType(std::size_t index) const;
};

const OpInfo& info(Op op);

constexpr bool isControl(Op op) { return op <= Op::Invoke; }

} // namespace rc::ir
