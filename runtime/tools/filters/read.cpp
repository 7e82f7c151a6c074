#include "runtime/text/text.h"
#include "runtime/tools/support/reader.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

namespace rc::tools {

Outcome plan9Read(Invocation& call) {
  Options options(call, "mn:");
  if (!options.scan() || (options.has('m') && options.has('n')))
    return declined;
  std::int64_t wanted = options.has('m') ? INT64_MAX : 1;
  if (options.has('n')) {
    wanted = parseInteger(options.value()).value_or(0);
    if (options.operands().size() > 1 || wanted < 1 || wanted > INT32_MAX ||
        options.value()[0] == '0')
      return declined;
  }
  Sources sources(call, "read", options.operands(), Sources::noLimit);
  if (!sources.areOrdinary())
    return declined;
  bool ranOut = false;
  const Outcome outcome = sources.forEach(false, [&](Input& input, std::size_t) {
    // Whatever follows the lines belongs to the next reader of standard input.
    LineReader lines(input, sources.areNamed() && isSeekable(input) ? blockSize : 1);
    for (std::int64_t count = 0; count < wanted; ++count) {
      const std::string_view line = lines.next();
      if (line.empty()) {
        ranOut = true;
        break;
      }
      call.write(line);
    }
    lines.finish();
    return lines.error();
  });
  return outcome == 0 && ranOut ? 1 : outcome;
}

} // namespace rc::tools
