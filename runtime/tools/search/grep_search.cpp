#include "runtime/tools/search/grep_search.h"

#include "runtime/text/text.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/output.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace rc::tools::search {
namespace {

using regex::Span;
using Shows = Request::Shows;

/// Whether glibc can decode the text. Its UTF-8 goes on past Unicode, to six bytes.
bool isText(std::string_view text) {
  while (!text.empty()) {
    std::size_t size = characterLength(text);
    if (const auto lead = static_cast<unsigned char>(text[0]); size == 0) {
      size = std::countl_one(lead);
      if (lead < 0xF4 || size > 6 || size > text.size() ||
          !std::ranges::all_of(text.substr(1, size - 1), [](char c) { return (c & 0xC0) == 0x80; }))
        return false;
      if ((lead == 0xF8 || lead == 0xFC) && (text[1] & 0x3F) >> (7 - size) == 0)
        return false; // A shorter form would do.
    }
    text.remove_prefix(size);
  }
  return true;
}

} // namespace

Search::Search(Invocation& call, const Request& request, const regex::Regex& regex,
               LineBuffer& buffer, std::string_view name)
    : call_(call), request_(request), regex_(regex), buffer_(buffer), name_(name),
      gnu_(isGnu(call)) {}

bool Search::run() {
  bool goesOn = true;
  for (std::string_view block; goesOn && !(block = buffer_.lines()).empty();) {
    isVerbatim_ = request_.shows == Shows::Lines && !request_.numbersLines &&
                  !request_.namesFiles && block.ends_with('\n') &&
                  (!request_.wantsUtf8 || isUtf8(block)) &&
                  (gnu_ || call_.standalone || !hasLineOver(block, plan9Buffer));
    for (std::size_t at = 0; goesOn && at < block.size();) {
      const Span found = regex_.findLine(block.substr(at), call_);
      const Span line = found ? Span{at + found.begin, std::min(at + found.end + 1, block.size())}
                              : Span{block.size(), block.size()};
      const Span selected = request_.inverts ? Span{at, line.begin} : line;
      goesOn = selected.size() == 0 || select(block, selected);
      at = line.end;
    }
    if (request_.numbersLines)
      number_ += countNewlines(block.substr(std::exchange(numbered_, 0)));
    buffer_.drop(block.size());
  }
  summarise();
  return selected_ > 0;
}

/// Deals with some selected lines. False if there is no need to look for more.
bool Search::select(std::string_view block, Span lines) {
  const std::string_view text = lines.in(block);
  if (request_.shows == Shows::Count) {
    selected_ += 1 + (request_.inverts ? countNewlines(text.substr(0, text.size() - 1)) : 0);
    return true;
  }
  selected_ = 1;
  if (!request_.printsText())
    return false;
  if (buffer_.sawNul()) {
    withheld_ = true;
    return false;
  }
  if (isVerbatim_) {
    call_.write(text);
    return true;
  }
  for (std::size_t at = lines.begin; at < lines.end;) {
    const Span line{at, std::min(block.find('\n', at), block.size() - 1) + 1};
    if (request_.numbersLines)
      number_ += countNewlines(Span{std::exchange(numbered_, at), at}.in(block));
    if (request_.shows == Shows::Lines)
      printLine(line.in(block), buffer_.offset() + at);
    else if (!request_.inverts)
      printMatches(line.in(block));
    at = line.end;
  }
  return true;
}

void Search::printLine(std::string_view line, std::size_t offset) {
  if (!printHead(line))
    return;
  const bool isEnded = line.ends_with('\n');
  // Of a line that spans many reads, Plan 9's keeps a buffer's worth, and then the last read's.
  if (!gnu_ && !call_.standalone && line.size() > plan9Buffer) {
    const std::size_t tail = isEnded ? (offset + line.size() - 1) % plan9Buffer + 1 : 0;
    call_.write(line.substr(0, std::min(plan9Buffer, line.size() - tail)));
    line.remove_prefix(line.size() - tail);
  }
  call_.write(line);
  if (!isEnded && (gnu_ || request_.namesFiles))
    call_.write("\n");
}

void Search::printMatches(std::string_view line) {
  if (line.ends_with('\n'))
    line.remove_suffix(1);
  for (std::size_t at = 0; at < line.size();) {
    const Span match = regex_.search({line, at}, call_);
    if (!match || (match.size() > 0 && !printHead(match.in(line))))
      return;
    if (match.size() > 0)
      write(call_, {match.in(line), "\n"});
    at = std::max(match.end, match.begin + 1);
  }
}

/// Writes what goes before `text`. False if that is not to be printed.
bool Search::printHead(std::string_view text) {
  if (request_.wantsUtf8 && !isAscii(text) && !isText(text)) {
    withheld_ = true;
    return false;
  }
  if (request_.namesFiles)
    write(call_, {name_, ":"});
  if (request_.numbersLines)
    write(call_, {Decimal(number_ + 1).text(), gnu_ ? ":" : ": "});
  return true;
}

void Search::summarise() {
  if (withheld_ && !call_.release.since(3, 5))
    write(call_, {"Binary file ", name_, " matches\n"});
  else if (withheld_ && (call_.release.since(3, 8) || !request_.hidesErrors))
    complain(call_, {"grep: ", name_, ": binary file matches"});
  if (request_.shows == Shows::Name && selected_ > 0)
    write(call_, {name_, "\n"});
  if (request_.shows == Shows::Count && (gnu_ || buffer_.error() == 0)) {
    if (request_.namesFiles)
      write(call_, {name_, ":"});
    write(call_, {Decimal(selected_).text(), "\n"});
  }
}

} // namespace rc::tools::search
