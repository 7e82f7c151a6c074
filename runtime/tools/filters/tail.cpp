// tail of one file: -N, +N, -n [+]N and -c [+]N. Plan 9's also has -Nc, -Nl and -r.
#include "runtime/text/text.h"
#include "runtime/tools/support/lines.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

#include <cstdio>
#include <deque>

namespace rc::tools {
namespace {

struct Part {
  /// How much is skipped if `fromStart`, or else how much is kept.
  std::size_t count = 10;
  bool fromStart = false;
  bool inBytes = false;
  bool reversed = false;
};

/// Removes the options from `words`.
std::optional<Part> takePart(Words& words, bool gnu) {
  Part part;
  if (words.empty() || !(isOption(words[0]) || words[0].starts_with('+')))
    return part;
  std::string_view amount = words[0];
  words = words.subspan(1);
  if (!gnu && amount == "-r")
    return Part{.reversed = true};
  const bool traditional = amount.size() > 1 && isDigit(amount[1]);
  if (traditional) {
    part.inBytes = !gnu && amount.ends_with('c');
    amount.remove_suffix(!gnu && contains("cl", amount.back()));
  } else if (amount.starts_with("-c") || amount.starts_with("-n")) {
    part.inBytes = amount[1] == 'c';
    amount.remove_prefix(2);
    if (amount.empty() && !words.empty()) {
      amount = words[0];
      words = words.subspan(1);
    }
  } else {
    return std::nullopt;
  }
  part.fromStart = !consume(amount, "-") && consume(amount, "+");
  const auto count = parseCount(amount);
  if (!count || (*count == 0 && !(part.fromStart && (gnu || traditional))))
    return std::nullopt;
  // +1 is the start, but Plan 9 counts bytes from 0.
  part.count = *count - (part.fromStart && *count > 0 && (gnu || !part.inBytes));
  return part;
}

/// Takes what it skips from the part's count.
std::string_view afterSkipping(std::string_view block, Part& part) {
  (part.inBytes ? takeBytes : takeLines)(block, part.count);
  return block;
}

long copyAfter(Invocation& call, Input& input, Part part) {
  if (part.inBytes && isSeekable(input) && input.seek(std::int64_t(part.count), SEEK_CUR) >= 0)
    part.count = 0;
  return forEachBlock(input,
                      [&](std::string_view block) { call.write(afterSkipping(block, part)); });
}

/// Keeps the blocks that the end may turn out to lie in.
long copyEndOfStream(Invocation& call, Input& input, const Part& part) {
  struct Block {
    std::string bytes;
    /// Of bytes or newlines, whichever the part is measured in.
    std::size_t count = 0;
  };
  std::deque<Block> kept(1);
  std::size_t total = 0;
  const long error = forEachBlock(input, [&](std::string_view bytes) {
    if (kept.back().bytes.size() >= blockSize / 2)
      kept.emplace_back();
    const std::size_t count = part.inBytes ? bytes.size() : countNewlines(bytes);
    kept.back().bytes += bytes;
    kept.back().count += count;
    for (total += count; total - kept.front().count > part.count; kept.pop_front())
      total -= kept.front().count;
  });
  total += !part.inBytes && !kept.back().bytes.ends_with('\n');
  Part excess{total - std::min(total, part.count), true, part.inBytes};
  for (const Block& block : kept)
    call.write(afterSkipping(block.bytes, excess));
  return error;
}

/// Searches backwards between two offsets of a file. Negative if it could not be read.
std::int64_t startOfLastLines(Input& input, std::int64_t begin, std::int64_t end,
                              std::size_t count) {
  const auto buffer = std::make_unique_for_overwrite<char[]>(blockSize);
  // The last byte ends a line, newline or not. The first block is small, and is usually enough.
  for (std::int64_t size = 4096, after = end - 1; after > begin; size = blockSize) {
    size = std::min(size, after - begin);
    after -= size;
    if (input.seek(after, SEEK_SET) < 0 || input.read({buffer.get(), std::size_t(size)}) != size)
      return -1;
    for (std::string_view block(buffer.get(), size);; block.remove_suffix(1)) {
      block.remove_suffix(unfinishedLine(block).size());
      if (block.empty())
        break;
      if (--count == 0)
        return after + std::ssize(block);
    }
  }
  return begin;
}

long copyEnd(Invocation& call, Input& input, const Part& part) {
  struct stat status;
  const std::int64_t begin =
      input.describe(status) == 0 && S_ISREG(status.st_mode) ? input.seek(0, SEEK_CUR) : -1;
  // Files in /proc and /sys claim sizes of up to a page that they do not have.
  if (begin < 0 || status.st_size - begin <= std::int64_t{blockSize})
    return copyEndOfStream(call, input, part);
  const std::int64_t start = part.inBytes
                                 ? std::max(begin, status.st_size - std::int64_t(part.count))
                                 : startOfLastLines(input, begin, status.st_size, part.count);
  if (const std::int64_t result = input.seek(std::max(start, begin), SEEK_SET); result < 0)
    return result;
  return start < 0 ? copyEndOfStream(call, input, part)
                   : forEachBlock(input, [&](std::string_view block) { call.write(block); });
}

long copyReversed(Invocation& call, Input& input) {
  std::string whole;
  const long error = forEachBlock(input, [&](std::string_view block) { whole += block; });
  if (!whole.empty() && !whole.ends_with('\n'))
    whole += '\n';
  for (std::string_view text = whole; !text.empty();) {
    const std::string_view line = lastLines(text, 1);
    call.write(line);
    text.remove_suffix(line.size());
  }
  return error;
}

/// In a file, Plan 9's tail is blind to how much has been read already and to a newline at the very
/// start, and complains if it is asked for more bytes than there are.
bool suitsPlan9(Input& input, const Part& part) {
  struct stat status;
  if (input.describe(status) != 0 || !S_ISREG(status.st_mode))
    return true;
  return input.seek(0, SEEK_CUR) == 0 && !input.peek().value_or("").starts_with('\n') &&
         (!part.inBytes || status.st_size >= static_cast<off_t>(part.count));
}

} // namespace

Outcome tail(Invocation& call) {
  Words words = call.arguments;
  const auto part = takePart(words, isGnu(call));
  if (!part || words.size() > 1 ||
      (!words.empty() && (words[0].empty() || contains("+-", words[0][0]))))
    return declined;
  if (isGnu(call) && (call.environment("_POSIX2_VERSION") || call.environment("POSIXLY_CORRECT")))
    return declined;
  Sources sources(call, "tail", words, Sources::noLimit);
  if (!sources.all([&](Input& input) { return isGnu(call) || suitsPlan9(input, *part); }))
    return declined;
  return sources.forEach(false, [&](Input& input, std::size_t) {
    if (!isGnu(call) && input.seek(0, SEEK_CUR) > 0)
      input.seek(0, SEEK_SET);
    return part->reversed    ? copyReversed(call, input)
           : part->fromStart ? copyAfter(call, input, *part)
                             : copyEnd(call, input, *part);
  });
}

} // namespace rc::tools
