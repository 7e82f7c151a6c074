// The runtime's side of <rcc/script.h>: the program that is running, and the way from the header's
// types to the runtime's own.
#pragma once

#include "runtime/entry/script/literal_pattern.h"
#include "runtime/process/shell.h"

#include <rcc/script/access.h>

#include <bit>

namespace rc::script {

using rcc::detail::Access, rcc::detail::Operand;

struct Session : rcc::detail::Context {
  /// What the line stands for. There must be a table.
  const rcc::detail::Line& entryFor(unsigned line) const {
    return line < table.size() ? table[line] : table.back();
  }
  /// A script that ran meanwhile has begun commands of its own.
  void returnTo(unsigned line) {
    if (!table.empty() && entryFor(line).command != 0)
      command = entryFor(line).command;
  }

  std::vector<rcc::detail::Line> table;
  /// The program calls `Shell::at` and `Shell::readLine` itself.
  bool placesItself = false;
  /// The running code is in a condition or a backquote.
  bool spared = false;
  /// The innermost subshell is a job, whose last act flag e spares.
  bool inJob = false;
  std::vector<std::pair<rcc::Function*, const char*>> sources;
  Size lastSource = 0;
  LiteralPatterns patterns;
};

inline Session& session() { return static_cast<Session&>(*rcc::detail::context); }
inline Shell& shell() { return shellOf(session().core); }

/// The header's `Shell` has no members, and its address is that of the `Core`.
inline Code codeOf(rcc::Function& function) { return std::bit_cast<Code>(&function); }

inline rcc::List publish(List list) { return Access::adopt(list.release()); }
inline rcc::detail::Cells cellsOf(List list) {
  return std::bit_cast<rcc::detail::Cells>(list.release());
}
inline Symbol& symbolOf(const rcc::Variable& variable) {
  return static_cast<Symbol&>(*Access::slotOf(variable));
}

List listOf(const Operand& operand);

} // namespace rc::script
