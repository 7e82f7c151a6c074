#include "runtime/text/text.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/support/reader.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

#include <unistd.h>

#include <algorithm>

namespace rc::tools {
namespace {

enum Column : std::uint8_t { Lines, WordCount, Characters, Bytes, ColumnCount };
using Counts = std::array<std::int64_t, ColumnCount>;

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
      inWord_ = false;
      long error = 0;
      if (const auto text = input.peek(); text && wantsOnlySize(input))
        counts[Characters] = counts[Bytes] = std::ssize(*text);
      else
        error = forEachBlock(input, [&](std::string_view block) { count(block, counts); });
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
  /// GNU then asks the system, and leaves the file unread unless it is a whole number of pages.
  bool wantsOnlySize(Input& input) const {
    struct stat status;
    return isGnu(call_) && !shown_[Lines] && !shown_[WordCount] && input.describe(status) == 0 &&
           S_ISREG(status.st_mode) && status.st_size % getpagesize() != 0;
  }

  bool isExact(Input& input) {
    const auto text = input.peek();
    if (wantsOnlySize(input) &&
        (!text || (shown_[Characters] && localeOf(call_, "LC_CTYPE") != Locale::C)))
      return false;
    if (!shown_[WordCount] && !shown_[Characters])
      return true;
    if (!isGnu(call_))
      return text && isUtf8(*text, 3);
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

  void count(std::string_view block, Counts& counts) {
    counts[Bytes] += std::ssize(block);
    counts[Lines] += std::count(block.begin(), block.end(), '\n');
    if (!shown_[WordCount] && !shown_[Characters])
      return;
    const bool gnu = isGnu(call_);
    for (const unsigned char byte : block) {
      counts[Characters] += gnu || (byte & 0xc0) != 0x80;
      if (byte == ' ' || (byte >= '\t' && byte <= (gnu ? '\r' : '\n'))) {
        inWord_ = false;
      } else if (!gnu || (byte > ' ' && byte <= '~')) { // For GNU only printing bytes start words.
        counts[WordCount] += !inWord_;
        inWord_ = true;
      }
    }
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
  bool inWord_ = false;
};

} // namespace

Outcome wc(Invocation& call) {
  Options options(call, isGnu(call) ? "lwmc" : "lwrc");
  return options.scan() ? WordCounter(call, options).run() : declined;
}

} // namespace rc::tools
