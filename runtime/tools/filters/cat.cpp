#include "runtime/tools/support/output.h"
#include "runtime/tools/support/reader.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

namespace rc::tools {
namespace {

Outcome concatenate(Invocation& call, Words names) {
  Sources sources(call, "cat", names);
  if (!sources.areOrdinary())
    return declined;
  bool refused = false;
  const Outcome outcome = sources.forEach(isGnu(call), [&](Input& input, std::size_t index) {
    if (call.standalone && sources.feedsItself(input)) {
      complain(call, {"cat: ", sources.name(index), ": input file is output file"});
      refused = true;
      return 0L;
    }
    return forEachBlock(input, [&](std::string_view block) { call.write(block); });
  });
  return refused ? 1 : outcome;
}

} // namespace

Outcome gnuCat(Invocation& call) {
  Options options(call, "u");
  return options.scan() ? concatenate(call, options.operands()) : declined;
}

Outcome plan9Cat(Invocation& call) { return concatenate(call, call.arguments); }

} // namespace rc::tools
