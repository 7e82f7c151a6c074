#include "runtime/observe/call_chain.h"

#include "runtime/process/shell.h"

#include <algorithm>

namespace rc {

void CallChain::enter(Callee callee) {
  calls_.resize(shell_.callDepth);
  calls_.push_back({callee.kind, std::string(callee.name), shell_.place});
}

std::string CallChain::nameOf(Place place) const {
  return (place.file < shell_.files.size() ? shell_.files[place.file] : "rc") +
         (place.line ? ":" + std::to_string(place.line) : "");
}

std::string CallChain::describe(const Call& call) const {
  constexpr const char* kinds[] = {"function ", ". ", "", "a child "};
  // What was typed has no line, and neither has the end of a script, where `sigexit` is called.
  return "\tin " + (kinds[static_cast<int>(call.kind)] + call.name) +
         (call.from.line ? ", called at " + nameOf(call.from) : "") + '\n';
}

std::string CallChain::callers() const {
  constexpr Size atEachEnd = 10;
  const Size depth = std::min(shell_.callDepth, calls_.size());
  std::string text;
  for (Size left = depth; left > 0; --left) {
    if (depth - left == atEachEnd && left > atEachEnd + 1) {
      text += "\t... " + std::to_string(left - atEachEnd) + " more calls\n";
      left = atEachEnd;
    }
    text += describe(calls_[left - 1]);
  }
  return text;
}

std::string CallChain::where() const { return "at " + nameOf(shell_.place) + '\n' + callers(); }

} // namespace rc
