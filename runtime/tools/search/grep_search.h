// grep's work on one input.
#pragma once

#include "runtime/regex/regex.h"
#include "runtime/tools/search/line_buffer.h"

namespace rc::tools::search {

/// How much Plan 9's grep reads at once.
inline constexpr std::size_t plan9Buffer = 16 * 1024;

/// What the options ask for.
struct Request {
  enum class Shows : std::uint8_t { Lines, Matches, Count, Name, Nothing };

  Shows shows = Shows::Lines;
  bool inverts = false;
  bool numbersLines = false;
  bool namesFiles = false;
  bool hidesErrors = false;
  /// GNU's will not print what is not text in a UTF-8 locale.
  bool wantsUtf8 = false;

  bool printsText() const { return shows <= Shows::Matches; }
};

class Search {
public:
  Search(Invocation& call, const Request& request, const regex::Regex& regex, LineBuffer& buffer,
         std::string_view name);

  /// Reads until the answer is known, and writes it. True if a line was selected.
  bool run();

private:
  bool select(std::string_view block, regex::Span lines);
  void printLine(std::string_view line, std::size_t offset);
  void printMatches(std::string_view line);
  bool printHead(std::string_view text);
  void summarise();

  Invocation& call_;
  const Request& request_;
  const regex::Regex& regex_;
  LineBuffer& buffer_;
  std::string_view name_;
  bool gnu_;
  /// Whether the lines of this block can be written just as they are.
  bool isVerbatim_ = false;
  /// Whether a selected line went unprinted for not being text.
  bool withheld_ = false;
  std::int64_t selected_ = 0;
  /// The number of lines before offset `numbered_` of the block, if lines are numbered.
  std::int64_t number_ = 0;
  std::size_t numbered_ = 0;
};

} // namespace rc::tools::search
