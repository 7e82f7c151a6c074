// What the two back ends have in common.
#pragma once

#include "lower/ir/ir.h"

#include <llvm/ADT/StringSet.h>

namespace rc {

struct EmitOptions {
  /// The name of the function that another program calls. If empty, the code has a `main`.
  std::string entry;
  bool debugInfo = false;
};

/// Whether the body of a subshell is all on the line of the command that has it. Such a body gets
/// no debug information, so a breakpoint on the line stops once, and not where `next` would return
/// into the runtime.
inline bool staysOnLine(const ir::Region& body, std::uint32_t line) {
  bool stays = true;
  forEachInstruction(body, [&](const ir::Instruction& each) { stays &= each.origin.line == line; });
  return stays;
}

/// Makes distinct identifiers that recall any bytes, and are never keywords.
class Identifiers {
public:
  std::string make(llvm::StringRef prefix, llvm::StringRef hint);
  std::string make(const ir::Function& function);

private:
  llvm::StringMap<unsigned> uses_;
};

} // namespace rc
