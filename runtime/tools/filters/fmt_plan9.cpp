// Plan 9's fmt: -i N, -j, -l N and -w N.
#include "runtime/text/text.h"
#include "runtime/tools/support/lines.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

#include <algorithm>

namespace rc::tools {
namespace {

struct Layout {
  long width = 70;
  long margin = 0;
  long tabStop = 8;
  bool joinsLines = true;
  /// 9base puts two spaces after a sentence.
  bool marksSentences = false;
};

long lengthOf(std::string_view word) {
  return std::count_if(word.begin(), word.end(), [](char c) { return (c & 0xc0) != 0x80; });
}

/// `Mr.` and the like do not.
bool endsSentence(std::string_view word) {
  return !word.empty() && contains(".!?", word.back()) && word.size() > (isUpper(word[0]) ? 3 : 1);
}

/// Puts as many words on each line as fit.
class Filler {
public:
  Filler(Invocation& call, const Layout& layout) : call_(call), layout_(layout) {}

  void addLine(std::string_view line) {
    long indent = 0;
    for (; !line.empty() && isBlank(line[0]); line.remove_prefix(1))
      indent += line[0] == ' ' ? 1 : layout_.tabStop - indent % layout_.tabStop;
    if (line.empty())
      return addWord("", blankLine, true);
    for (bool isFirst = true; !line.empty(); isFirst = false) {
      const std::string_view rest = afterFields(line, 1);
      addWord(line.substr(0, line.size() - rest.size()), indent, isFirst);
      line = afterBlanks(rest);
    }
  }

  void endLine() {
    if (state_ == State::InLine)
      call_.write(line_ += '\n');
    state_ = State::BetweenLines;
  }

private:
  /// The indent of the empty word that stands for such a line.
  static constexpr long blankLine = -1;

  enum class State : std::uint8_t { BetweenLines, AfterBlankLine, InLine };

  void addWord(std::string_view word, long indent, bool startsLine) {
    const long length = lengthOf(word);
    if (state_ == State::InLine && (indent != indent_ || (startsLine && !layout_.joinsLines) ||
                                    column_ + gap_ + length > layout_.width + layout_.margin))
      endLine();
    // A second blank line is filled like a word, and so are those after it.
    if (state_ == State::BetweenLines && indent == blankLine) {
      call_.write("\n");
      state_ = State::AfterBlankLine;
      return;
    }
    if (state_ == State::InLine) {
      line_.append(gap_, ' ');
      column_ += gap_;
    } else {
      state_ = State::InLine;
      indent_ = indent;
      column_ = layout_.margin + indent;
      const long blank = std::max(column_, 0L);
      line_.assign(blank / layout_.tabStop, '\t').append(blank % layout_.tabStop, ' ');
    }
    line_ += word;
    column_ += length;
    gap_ = layout_.marksSentences && endsSentence(word) ? 2 : 1;
  }

  Invocation& call_;
  const Layout& layout_;
  State state_ = State::BetweenLines;
  std::string line_;
  long indent_ = 0;
  long column_ = 0;
  long gap_ = 0;
};

} // namespace

Outcome plan9Fmt(Invocation& call) {
  Layout layout{.marksSentences = call.dialect == Dialect::NineBase};
  Options options(call, "i:jl:w:");
  while (const char letter = options.next()) {
    const auto number = parseCount(options.value());
    if (letter == 'j')
      layout.joinsLines = false;
    else if (letter == Options::unknown || !number || *number > 1'000'000)
      return declined;
    else
      (letter == 'i' ? layout.margin : layout.width) = static_cast<long>(*number);
  }
  if (const auto tabStop = call.environment("tabstop"))
    layout.tabStop = static_cast<long>(parseCount(*tabStop).value_or(0));
  if (layout.tabStop == 0 || layout.width <= layout.margin)
    return declined;

  // The real one writes nothing before the end of a file either.
  Sources sources(call, "fmt", options.operands(), Sources::noLimit);
  if (!sources.all([&](Input& input) {
        const auto text = input.gather(gatherLimit(call));
        return text && !contains(*text, '\0') && isUtf8(*text, longestRune(call.dialect));
      }))
    return declined;
  return sources.forEach(true, [&](Input& input, std::size_t index) {
    Filler filler(call, layout);
    const long error = forEachBlockOfLines(input, [&](std::string_view lines) {
      while (!lines.empty())
        filler.addLine(takeLine(lines));
    });
    filler.endLine();
    if (index + 1 < sources.size())
      call.write("\n");
    return error;
  });
}

} // namespace rc::tools
