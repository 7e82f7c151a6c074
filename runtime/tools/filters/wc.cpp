#include "runtime/text/text.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/support/reader.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

#include <unistd.h>

#include <algorithm>
#include <bit>

namespace rc::tools {
namespace {

enum Column : std::uint8_t { Lines, WordCount, Characters, Bytes, ColumnCount };
using Counts = std::array<std::int64_t, ColumnCount>;

/// What a byte does to the word that it may be in. The values are masks for `WordScanner::count`.
enum Role : std::uint8_t { Ends = 0, Continues = 1, Starts = 3 };

class WordScanner {
public:
  explicit WordScanner(Invocation& call) {
    const bool gnu = isGnu(call);
    const bool takesAll = !gnu || call.release.since(9, 5);
    roles_.fill(takesAll ? Starts : Continues);
    std::fill(&roles_['!'], &roles_['~' + 1], Starts);
    for (const unsigned char space : std::string_view(gnu ? " \t\n\v\f\r" : " \t\n"))
      roles_[space] = Ends;
    // Even in the C locale this byte is taken for a no-break space.
    if (gnu && takesAll && !call.environment("POSIXLY_CORRECT"))
      roles_[0xa0] = Ends;
  }

  /// How many words start in the block.
  std::int64_t count(std::string_view block) {
    std::int64_t words = 0;
    unsigned inWord = inWord_;
    for (const unsigned char byte : block) {
      const unsigned starts = roles_[byte] >> 1;
      words += starts & ~inWord;
      inWord = (inWord & roles_[byte]) | starts;
    }
    inWord_ = inWord;
    return words;
  }

private:
  std::array<std::uint8_t, 256> roles_;
  bool inWord_ = false;
};

/// Plan 9's wc counts every byte but those that continue a character.
class RuneScanner {
public:
  std::int64_t count(std::string_view block) {
    if (expected_ == 0 && isAscii(block))
      return std::ssize(block);
    std::int64_t runes = 0;
    for (const unsigned char byte : block) {
      // It gives up on many characters of four bytes, the emoji among them.
      if (expected_ > 0 && byte >= 0x80 && byte < (expected_ == 3 ? 0x98 : 0xc0)) {
        --expected_;
      } else {
        ++runes;
        expected_ = byte < 0xc0 || byte >= 0xf8 ? 0 : std::countl_one(byte) - 1;
      }
    }
    return runes;
  }

private:
  int expected_ = 0;
};

class WordCounter {
public:
  WordCounter(Invocation& call, const Options& options)
      : call_(call), sources_(call, "wc", options.operands()),
        shown_{options.has('l'), options.has('w'), options.has('m') || options.has('r'),
               options.has('c')} {
    if (std::count(shown_.begin(), shown_.end(), true) == 0)
      shown_ = {true, true, false, true};
  }

  Outcome run() {
    if (!sources_.all([&](Input& input) { return isExact(input); }))
      return declined;
    // GNU translates the word "total".
    if (sources_.size() > 1 && localeOf(call_, "LC_MESSAGES") != Locale::C &&
        (localeOf(call_, "LC_MESSAGES") == Locale::Other || call_.environment("LANGUAGE")))
      return declined;
    for (std::size_t index = 0; index < sources_.size(); ++index)
      if (contains(sources_.name(index), '\n'))
        return declined;
    if (isGnu(call_))
      width_ = gnuWidth();
    Counts total{};
    const Outcome outcome = sources_.forEach(true, [&](Input& input, std::size_t index) {
      Counts counts{};
      const long error = count(input, !sources_.isStandardInput(index), counts);
      print(counts, sources_.areNamed() ? sources_.name(index) : "");
      for (std::size_t column = 0; column < ColumnCount; ++column)
        total[column] += counts[column];
      return error;
    });
    if (outcome && sources_.size() > 1)
      print(total, "total");
    return outcome;
  }

private:
  /// For a size alone GNU asks the system. Older versions then leave the file unread, unless it is
  /// a whole number of pages.
  bool leavesUnread(Input& input) const {
    struct stat status;
    return isGnu(call_) && !shown_[Lines] && !shown_[WordCount] && !call_.release.since(9, 2) &&
           input.describe(status) == 0 && S_ISREG(status.st_mode) &&
           status.st_size % getpagesize() != 0;
  }

  bool isExact(Input& input) {
    const auto text = input.peek();
    if (leavesUnread(input) && shown_[Characters] && localeOf(call_, "LC_CTYPE") != Locale::C)
      return false;
    if (!isGnu(call_) || (!shown_[WordCount] && !shown_[Characters]))
      return true;
    return (text && isAscii(*text)) || localeOf(call_, "LC_CTYPE") == Locale::C;
  }

  /// GNU makes room for the total size, or for seven digits if it cannot know that.
  std::size_t gnuWidth() {
    if (sources_.size() == 1 && std::count(shown_.begin(), shown_.end(), true) == 1)
      return 1;
    std::size_t least = 1;
    std::int64_t size = 0;
    for (std::size_t index = 0; index < sources_.size(); ++index) {
      struct stat status;
      if ((sources_.isStandardInput(index)
               ? call_.describe(0, status)
               : call_.files().status(cString(sources_.name(index)), status)))
        continue;
      if (S_ISREG(status.st_mode))
        size += status.st_size;
      else
        least = 7;
    }
    return std::max(least, Decimal(size).text().size());
  }

  long count(Input& input, bool isNamed, Counts& counts) {
    if (struct stat status; leavesUnread(input) && input.describe(status) == 0) {
      const std::int64_t offset = input.seek(0, SEEK_CUR);
      counts[Characters] = counts[Bytes] =
          std::max<std::int64_t>(status.st_size - std::max<std::int64_t>(offset, 0), 0);
      return 0;
    }
    // Files in /proc and /sys claim sizes that are whole pages.
    if (struct stat status; !shown_[Lines] && !shown_[WordCount] && !shown_[Characters] &&
                            isNamed && input.describe(status) == 0 && S_ISREG(status.st_mode) &&
                            status.st_size % getpagesize() != 0) {
      counts[Bytes] = status.st_size;
      return 0;
    }
    std::optional<WordScanner> words;
    if (shown_[WordCount])
      words.emplace(call_);
    RuneScanner runes;
    return forEachBlock(input, [&](std::string_view block) {
      counts[Bytes] += std::ssize(block);
      if (shown_[Lines])
        counts[Lines] += countNewlines(block);
      if (words)
        counts[WordCount] += words->count(block);
      if (shown_[Characters])
        counts[Characters] += isGnu(call_) ? std::ssize(block) : runes.count(block);
    });
  }

  void print(const Counts& counts, std::string_view name) {
    std::string_view separator = "";
    for (std::size_t column = 0; column < ColumnCount; ++column) {
      if (!shown_[column])
        continue;
      call_.write(separator);
      writeNumber(call_, counts[column], width_);
      separator = " ";
    }
    write(call_, {name.empty() ? "" : " ", name, "\n"});
  }

  Invocation& call_;
  Sources sources_;
  std::array<bool, ColumnCount> shown_;
  std::size_t width_ = 7;
};

} // namespace

Outcome wc(Invocation& call) {
  Options options(call, isGnu(call) ? "lwmc" : "lwrc");
  return options.scan() ? WordCounter(call, options).run() : declined;
}

} // namespace rc::tools
