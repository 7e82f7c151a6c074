// The shell's side of `rcvar`.
#include "frontend/printer.h"
#include "runtime/eval/expansion.h"
#include "runtime/observe/rcvar.h"

namespace rc {
namespace {

constinit Shell* debugged = nullptr;

/// The value as rc would read it. The text lasts until the next call.
const char* describe(const char* name) {
  static std::string text;
  text = "(";
  for (const Word& word : lookUp(*debugged, List(name + (*name == '$')), NameUse::ReadArgument))
    appendQuoted(text += text.size() > 1 ? " " : "", textOf(word));
  return (text += ')').c_str();
}

} // namespace

void abi::rc_serve_debugger(Context sh) {
  debugged = &shellOf(sh);
  describeVariable = describe;
}

} // namespace rc
