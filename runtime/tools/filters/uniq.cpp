// uniq of one file. GNU: -c -d -u -i, -f N, -s N and -w N. Plan 9: one of -c -d -u, -N and +N.
#include "runtime/text/text.h"
#include "runtime/tools/support/lines.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/support/plan9_print.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

#include <algorithm>

namespace rc::tools {
namespace {

struct Settings {
  bool printsSingle = true;
  bool printsRepeated = true;
  /// Of the count before each line, if there is to be one.
  std::size_t countWidth = 0;
  bool ignoresCase = false;
  std::size_t skippedFields = 0;
  std::size_t skippedBytes = 0;
  std::size_t comparedBytes = SIZE_MAX;
};

/// Takes lines one at a time, and writes what each run of equal ones comes to.
class Runs {
public:
  Runs(Invocation& call, const Settings& settings)
      : call_(call), settings_(settings),
        printsAtOnce_(isGnu(call) && settings.printsSingle && settings.printsRepeated &&
                      settings.countWidth == 0) {}

  void add(std::string_view line) {
    const std::string_view key = keyOf(line);
    if (count_ > 0 && matches(key)) {
      ++count_;
      return;
    }
    endRun();
    first_ = line;
    key_ = key;
    count_ = 1;
    if (printsAtOnce_)
      (out_ += line) += '\n';
  }

  /// Called before the lines that were added go away.
  void endBlock() {
    if (first_.data() != saved_.data()) {
      first_ = saved_ = first_;
      key_ = keyOf(first_);
    }
    call_.write(out_);
    out_.clear();
  }

  void endRun() {
    if (count_ == 0 || printsAtOnce_ ||
        !(count_ == 1 ? settings_.printsSingle : settings_.printsRepeated))
      return;
    if (const std::size_t width = settings_.countWidth) {
      const Decimal digits(count_);
      out_.append(width - std::min(width, digits.text().size()), ' ').append(digits.text()) += ' ';
    }
    appendAsPrinted(out_, first_, call_.dialect);
    out_ += '\n';
  }

private:
  std::string_view keyOf(std::string_view line) const {
    line = afterFields(line, settings_.skippedFields);
    return line.substr(std::min(settings_.skippedBytes, line.size()), settings_.comparedBytes);
  }

  bool matches(std::string_view key) const {
    if (!settings_.ignoresCase)
      return key == key_;
    return std::equal(key.begin(), key.end(), key_.begin(), key_.end(),
                      [](char a, char b) { return upperCase(a) == upperCase(b); });
  }

  Invocation& call_;
  const Settings& settings_;
  const bool printsAtOnce_;
  std::string_view first_;
  std::string_view key_;
  std::int64_t count_ = 0;
  std::string saved_;
  std::string out_;
};

/// Plan 9's uniq refuses a longer line than the first, and takes one that overflows its buffer for
/// the end of the input.
constexpr std::size_t longestPlan9Line = 7997;
constexpr std::size_t plan9Buffer = 8192;

Outcome filterAsPlan9(Invocation& call, Sources& sources, Runs& runs) {
  bool refused = false;
  const Outcome outcome = sources.forEach(false, [&](Input& input, std::size_t) {
    LineReader reader(input);
    // A last line with no newline is dropped, and so is what follows a NUL.
    for (std::string_view line; (line = reader.next()).ends_with('\n');) {
      line.remove_suffix(1);
      if (line.size() > longestPlan9Line && !call.standalone) {
        refused = line.size() < plan9Buffer;
        break;
      }
      runs.add(line.substr(0, line.find('\0')));
      if (!contains(reader.unread(), '\n')) // The next read moves the lines.
        runs.endBlock();
    }
    if (!refused)
      runs.endRun();
    runs.endBlock();
    reader.finish();
    return reader.error();
  });
  return refused ? fail(call, 1, {"line too long"}) : outcome;
}

} // namespace

Outcome gnuUniq(Invocation& call) {
  Settings settings;
  Options options(call, "cdf:is:uw:");
  while (const char letter = options.next()) {
    std::size_t* number = letter == 'f'   ? &settings.skippedFields
                          : letter == 's' ? &settings.skippedBytes
                          : letter == 'w' ? &settings.comparedBytes
                                          : nullptr;
    const auto count = parseCount(options.value());
    if (letter == Options::unknown || (number && !count))
      return declined;
    if (number)
      *number = *count;
  }
  settings.printsSingle = !options.has('d');
  settings.printsRepeated = !options.has('u');
  settings.countWidth = options.has('c') ? 7 : 0;
  settings.ignoresCase = options.has('i');
  const Words names = options.operands();
  if (names.size() > 1 || (!names.empty() && names[0].starts_with('+')))
    return declined;

  // Older versions ask the locale which lines are equal, and newer ones what a character is.
  const bool collates = !call.release.since(8, 32) && localeOf(call, "LC_COLLATE") != Locale::C;
  const bool decodes = options.has('f') || options.has('i') || options.has('s') || options.has('w');
  const Locale characters = decodes ? localeOf(call, "LC_CTYPE") : Locale::C;
  if ((collates && !sortsByBytes(call)) || characters == Locale::Other)
    return declined;
  Sources sources(call, "uniq", names, Sources::noLimit);
  const bool needsAscii = collates || (characters != Locale::C && call.release.since(9, 5));
  if (!(needsAscii ? sources.all(isKnownAscii) : sources.areOrdinary()))
    return declined;
  Runs runs(call, settings);
  return sources.forEach(false, [&](Input& input, std::size_t) {
    const long error = forEachBlockOfLines(input, [&](std::string_view lines) {
      while (!lines.empty())
        runs.add(takeLine(lines));
      runs.endBlock();
    });
    runs.endRun();
    runs.endBlock();
    return error;
  });
}

Outcome plan9Uniq(Invocation& call) {
  Settings settings;
  char mode = '\0';
  Words words = call.arguments;
  for (; !words.empty() && (words[0].starts_with('-') || words[0].starts_with('+'));
       words = words.subspan(1)) {
    const std::string_view rest = words[0].substr(1);
    if (const auto count = parseCount(rest))
      (words[0][0] == '-' ? settings.skippedFields : settings.skippedBytes) = *count;
    else if (words[0][0] == '-' && !rest.empty() && contains("cdu", rest[0]))
      mode = rest[0]; // The letters after it count for nothing.
    else
      return declined;
  }
  settings.printsSingle = mode != 'd';
  settings.printsRepeated = mode != 'u';
  settings.countWidth = mode == 'c' ? 4 : 0;
  Sources sources(call, "uniq", words, Sources::noLimit);
  if (words.size() > 1 || !sources.all([](Input& input) {
        return longestLine(input.peek().value_or("")) < longestPlan9Line;
      }))
    return declined;
  Runs runs(call, settings);
  return filterAsPlan9(call, sources, runs);
}

} // namespace rc::tools
