// GNU's head: -N, -n N, -n -N, -c N, -q and -v.
#include "runtime/text/text.h"
#include "runtime/tools/support/lines.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

#include <utility>

namespace rc::tools {
namespace {

/// What the real program reads at a time, and so takes from a pipe.
constexpr std::size_t realBlock = 8192;

long copyFirst(Invocation& call, Input& input, std::size_t count, bool inBytes) {
  const auto take = inBytes ? takeBytes : takeLines;
  const bool seekable = isSeekable(input);
  if (auto text = input.peek()) {
    const std::size_t size = text->size();
    const std::string_view taken = take(*text, count);
    call.write(taken);
    const std::size_t unit = seekable || inBytes ? 1 : realBlock;
    input.skip(std::min(size, (taken.size() + unit - 1) / unit * unit));
    return 0;
  }
  const std::size_t size = seekable ? blockSize : realBlock;
  const auto buffer = std::make_unique_for_overwrite<char[]>(size);
  while (count > 0) {
    const long got = input.read({buffer.get(), inBytes ? std::min(size, count) : size});
    if (got <= 0)
      return got;
    std::string_view block(buffer.get(), got);
    call.write(take(block, count));
    if (seekable && !block.empty())
      input.giveBack(block.size());
  }
  return 0;
}

long copyAllButLast(Invocation& call, Input& input, std::size_t count) {
  std::string held;
  std::size_t releaseAt = 0; // Doubling keeps the search for the last lines linear.
  const auto release = [&] {
    const std::size_t size = held.size() - lastLines(held, count).size();
    call.write({held.data(), size});
    held.erase(0, size);
    releaseAt = held.size() < realBlock ? 0 : 2 * held.size();
  };
  const long error = forEachBlock(input, [&](std::string_view block) {
    held += block;
    if (held.size() > releaseAt)
      release();
  });
  release();
  if (isSeekable(input))
    input.giveBack(held.size());
  return error;
}

} // namespace

Outcome gnuHead(Invocation& call) {
  std::string_view amount = "10";
  bool inBytes = false;
  std::optional<bool> showsNames;
  Words words = call.arguments;
  if (!words.empty() && isOption(words[0]) && isDigit(words[0][1])) {
    amount = words[0].substr(1);
    words = words.subspan(1);
  }
  Options options(call, words, "c:n:qv");
  while (const char letter = options.next()) {
    if (letter == Options::unknown || !parseCount(amount))
      return declined;
    if (letter == 'q' || letter == 'v') {
      showsNames = letter == 'v';
    } else {
      amount = options.value();
      inBytes = letter == 'c';
    }
  }
  const bool allBut = !inBytes && consume(amount, "-");
  const auto count = parseCount(amount);
  Sources sources(call, "head", options.operands(), Sources::noLimit);
  if (!count || (allBut && *count == 0) || !sources.areOrdinary())
    return declined;

  std::string_view gap;
  return sources.forEach(true, [&](Input& input, std::size_t index) {
    if (showsNames.value_or(sources.size() > 1))
      write(call,
            {std::exchange(gap, "\n"), "==> ",
             sources.isStandardInput(index) ? "standard input" : sources.name(index), " <==\n"});
    return allBut ? copyAllButLast(call, input, *count) : copyFirst(call, input, *count, inBytes);
  });
}

} // namespace rc::tools
