#include "runtime/text/text.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

#include <utility>

namespace rc::tools {
namespace {

/// Copies up to `wanted` lines, and counts them off. Whatever follows them belongs to the next
/// reader, so a pipe is read a byte at a time. Gives a negated `errno` value or 0.
long copyLines(Invocation& call, Input& input, std::int64_t& wanted) {
  const bool isFile = isSeekable(input);
  const bool takesAll = wanted == INT64_MAX;
  // A loop that reads a file line by line must not look over the rest of it each time.
  const std::optional<std::string_view> whole = isFile ? std::nullopt : input.peek();
  std::string partial;
  for (char buffer[4096]; wanted > 0;) {
    const long size =
        whole ? std::ssize(*whole) : input.read({buffer, isFile || takesAll ? sizeof buffer : 1});
    if (size < 0)
      return size;
    const std::string_view block(whole ? whole->data() : buffer, size);
    std::size_t used = 0;
    for (std::size_t end; wanted > 0 && (end = block.find('\n', used)) != block.npos;) {
      used = end + 1;
      wanted -= !takesAll;
    }
    if (used > 0)
      write(call, {std::exchange(partial, {}), block.substr(0, used)});
    if (wanted > 0)
      partial += block.substr(std::exchange(used, block.size()));
    if (whole)
      input.skip(used);
    else if (used < block.size())
      input.giveBack(block.size() - used);
    if (whole || size == 0)
      break;
  }
  call.write(partial);
  wanted -= !partial.empty();
  return 0;
}

} // namespace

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
    std::int64_t left = wanted;
    const long error = copyLines(call, input, left);
    ranOut |= left > 0;
    return error;
  });
  return outcome == 0 && ranOut ? 1 : outcome;
}

} // namespace rc::tools
