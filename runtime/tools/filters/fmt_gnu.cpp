// GNU's fmt: -N, -w N, -s and -u.
#include "runtime/text/text.h"
#include "runtime/tools/filters/paragraph.h"
#include "runtime/tools/support/lines.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

namespace rc::tools {
namespace {

/// Divides lines into paragraphs, which end at a blank line or a change of indent, and into words.
class Scanner {
public:
  Scanner(Invocation& call, const Options& options, int longest, int goal)
      : call_(call), paragraph_(call, longest, goal), joinsLines_(!options.has('s')),
        evensGaps_(options.has('u')) {}

  void addLine(std::string_view line) {
    column_ = 0;
    const int indent = takeGap(line);
    if (line.empty() || indent != paragraph_.indent || !joinsLines_)
      paragraph_.finish();
    if (line.empty())
      call_.write("\n");
    paragraph_.indent = indent;
    while (!line.empty())
      takeWord(line);
  }

  void finish() { paragraph_.finish(); }

private:
  int takeGap(std::string_view& line) {
    const int start = column_;
    while (!line.empty() && isBlank(line[0])) {
      const bool isTab = take(line) == '\t';
      paragraph_.usesTabs |= isTab;
      column_ += isTab ? 8 - column_ % 8 : 1;
    }
    return column_ - start;
  }

  void takeWord(std::string_view& line) {
    // Other white space, such as a carriage return, starts a word.
    std::size_t size = 1;
    while (size < line.size() && line[size] != ' ' && (line[size] < '\t' || line[size] > '\r'))
      ++size;
    Paragraph::Word word = paragraph_.spell(line.substr(0, size));
    line.remove_prefix(size);
    column_ += word.length;
    word.gap = takeGap(line);
    word.endsSentence = word.endsInPeriod && (line.empty() || word.gap > 1);
    if (line.empty() || evensGaps_)
      word.gap = word.endsSentence ? 2 : 1;
    paragraph_.add(word);
  }

  Invocation& call_;
  Paragraph paragraph_;
  bool joinsLines_;
  bool evensGaps_;
  int column_ = 0;
};

} // namespace

Outcome gnuFmt(Invocation& call) {
  std::string_view digits = "75";
  Words words = call.arguments;
  if (!words.empty() && isOption(words[0]) && isDigit(words[0][1])) {
    digits = words[0].substr(1);
    words = words.subspan(1);
  }
  Options options(call, words, "suw:");
  if (!options.scan())
    return declined;
  const auto width =
      static_cast<int>(parseCount(options.has('w') ? options.value() : digits).value_or(0));
  Sources sources(call, "fmt", options.operands(), Sources::noLimit);
  // The width counts the newline up to 9.7, and does not in 9.11.
  const bool countsNewline = !call.release.since(9, 11);
  if (width < 1 || width > 2500 || (countsNewline && call.release.since(9, 8)) ||
      localeOf(call, "LC_CTYPE") == Locale::Other || !sources.areOrdinary())
    return declined;
  return sources.forEach(true, [&](Input& input, std::size_t) {
    Scanner scanner(call, options, width - countsNewline, width * 187 / 200);
    const long error = forEachBlockOfLines(input, [&](std::string_view lines) {
      while (!lines.empty())
        scanner.addLine(takeLine(lines));
    });
    scanner.finish();
    return error;
  });
}

} // namespace rc::tools
