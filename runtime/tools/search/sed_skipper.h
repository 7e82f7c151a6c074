// Finds runs of lines that a sed script would leave alone, by searching whole blocks.
#pragma once

#include "runtime/tools/search/sed_input.h"
#include "runtime/tools/search/sed_script.h"

namespace rc::tools::sed {

/// How far a command with two addresses has got.
enum class Range : std::uint8_t { Waiting, Open, Closed };

class Skipper {
public:
  explicit Skipper(const Script& script) : script_(script) {}

  /// Passes over the next lines on which no command would act, and gives them. There may be none.
  std::string_view skip(Lines& lines, std::span<const Range> ranges, regex::Poll poll) {
    if (rest_ > 0) {
      --rest_;
      return {};
    }
    return lines.plain().size() < worthSearching ? "" : search(lines, ranges, poll);
  }

private:
  static constexpr std::size_t worthSearching = 256;

  std::string_view search(Lines& lines, std::span<const Range> ranges, regex::Poll poll);
  std::size_t idleSize(std::size_t index, std::string_view text, std::size_t offset,
                       regex::Poll poll);

  const Script& script_;
  /// For each command, an offset before which its expression matches no line that is still to come.
  std::vector<std::size_t> idleUntil_;
  /// Where most lines are acted on, searching first doubles the work. So each search that finds
  /// nothing to skip is followed by a longer rest, counted in lines.
  unsigned rest_ = 0;
  unsigned lastRest_ = 0;
};

} // namespace rc::tools::sed
