// comm with -1, -2 and -3.
#include "runtime/text/text.h"
#include "runtime/tools/support/lines.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/support/plan9_print.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

#include <algorithm>
#include <cstdio>

namespace rc::tools {
namespace {

/// Plan 9's comm makes a newline of the byte after so many.
constexpr std::size_t longestPlan9Line = 2047;

/// What the real programs take from a pipe at a time, or less.
constexpr std::size_t pipeBlock = 4096;

/// One of the two inputs, at one of its lines.
class Side {
public:
  Side(Invocation& call, Input& input)
      : call_(call), isFile_(isSeekable(input)), reader_(input, isFile_ ? blockSize : pipeBlock) {}

  /// Without its newline. Nothing at the end.
  std::optional<std::string_view> line;
  /// Whether the last line that was read sorts before the one above it.
  bool descended = false;

  void advance() {
    if (line)
      previous_ = *line;
    line = isGnu(call_) ? nextLine() : nextPlan9Line();
    if (line)
      descended = *line < previous_;
  }

  /// Plan 9's comm takes an error for the end.
  bool hasFailed() const { return reader_.error() != 0 && isGnu(call_); }

  /// Gives a negated `errno` value or 0.
  long finish() {
    reader_.finish(isFile_ ? 1 : pipeBlock);
    return hasFailed() ? reader_.error() : 0;
  }

private:
  std::optional<std::string_view> nextLine() {
    std::string_view text = reader_.next();
    if (text.empty())
      return std::nullopt;
    text.remove_suffix(text.ends_with('\n'));
    return text;
  }

  /// A last line with no newline is dropped, and so is what follows a NUL.
  std::optional<std::string_view> nextPlan9Line() {
    if (rest_.empty())
      rest_ = reader_.next();
    const std::size_t size =
        std::min(rest_.find('\n'), call_.standalone ? SIZE_MAX : longestPlan9Line);
    if (size >= rest_.size())
      return std::nullopt;
    const std::string_view text = rest_.substr(0, size);
    rest_.remove_prefix(size + 1);
    return text.substr(0, text.find('\0'));
  }

  Invocation& call_;
  bool isFile_;
  LineReader reader_;
  std::string_view rest_;
  std::string previous_;
};

/// Plan 9's comm compares signed bytes, so unlike its sort it puts é before a.
int compare(std::string_view a, std::string_view b, bool gnu) {
  if (gnu)
    return a.compare(b);
  const auto [inA, inB] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  return static_cast<signed char>(inA == a.end() ? '\0' : *inA) -
         static_cast<signed char>(inB == b.end() ? '\0' : *inB);
}

Outcome merge(Invocation& call, const Options& options, Side (&sides)[2]) {
  const bool shown[] = {!options.has('1'), !options.has('2'), !options.has('3')};
  const std::string_view indents[] = {"", {"\t", shown[0]}, {"\t\t", 0U + shown[0] + shown[1]}};
  bool checksOrder = false; // GNU's starts to at the first line that has no partner.
  bool disordered[2] = {};
  std::string out;
  sides[0].advance();
  if (!sides[0].hasFailed())
    sides[1].advance();
  while ((sides[0].line || sides[1].line) && !sides[0].hasFailed() && !sides[1].hasFailed()) {
    const int order = !sides[0].line   ? 1
                      : !sides[1].line ? -1
                                       : compare(*sides[0].line, *sides[1].line, isGnu(call));
    checksOrder |= order != 0 && isGnu(call);
    if (const int column = order < 0 ? 0 : order > 0 ? 1 : 2; shown[column]) {
      appendAsPrinted(out.assign(indents[column]), *sides[column % 2].line, call.dialect);
      call.write(out += '\n');
    }
    for (const int index : {0, 1}) {
      if (index == 0 ? order > 0 : order < 0)
        continue;
      sides[index].advance();
      if (!checksOrder || !sides[index].descended || disordered[index])
        continue;
      disordered[index] = true;
      if (!fail(call, 1, {"comm: file ", index == 0 ? "1" : "2", " is not in sorted order"}))
        return declined;
    }
  }
  if (const long error = std::min(sides[0].finish(), sides[1].finish()))
    return report(call, error, {"comm: read error"}) ? Outcome(1) : declined;
  return disordered[0] || disordered[1] ? fail(call, 1, {"comm: input is not in sorted order"}) : 0;
}

} // namespace

Outcome comm(Invocation& call) {
  Options options(call, "123");
  if (!options.scan() || options.operands().size() != 2 || !sortsByBytes(call) ||
      (isGnu(call) && !call.release.since(8, 31)))
    return declined;
  const Words names = options.operands();
  if (names[0] == "-" && names[1] == "-")
    return declined;
  const auto sourceFor = [&](std::size_t index) {
    return Sources(call, "comm", names.subspan(index, names[index] != "-"), Sources::noLimit);
  };
  Sources sources[] = {sourceFor(0), sourceFor(1)};
  const bool needsAscii = localeOf(call, "LC_COLLATE") != Locale::C;
  for (Sources& source : sources) {
    const bool suits = source.all([&](Input& input) {
      // Plan 9's opens its standard input anew, and so reads a file from the start.
      if (!isGnu(call))
        return source.areNamed() || !isSeekable(input);
      return !needsAscii || (input.gather(gatherLimit(call)) && isKnownAscii(input));
    });
    if (!suits)
      return declined;
  }
  for (Sources& source : sources) {
    if (source.open(0))
      continue;
    if (!call.standalone || !source.report())
      return declined;
    // GNU's has read a line of the first by the time that it misses the second.
    if (Input* first = sources[0].open(0); first && isGnu(call)) {
      Side side(call, *first);
      side.advance();
      side.finish();
    }
    return 1;
  }
  // With no real program to turn to, Plan 9's way with a file as standard input is imitated.
  Input* shared = !isGnu(call) && (names[0] == "-" || names[1] == "-") ? call.input() : nullptr;
  const std::int64_t offset = shared ? shared->seek(0, SEEK_CUR) : -1;
  if (offset >= 0)
    shared->seek(0, SEEK_SET);
  Side sides[] = {{call, *sources[0].open(0)}, {call, *sources[1].open(0)}};
  const Outcome outcome = merge(call, options, sides);
  if (offset >= 0)
    shared->seek(offset, SEEK_SET);
  return outcome;
}

} // namespace rc::tools
