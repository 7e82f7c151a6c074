// The parts of a sed script that are text: expressions, replacements, lines and names of files.
#include "runtime/text/text.h"
#include "runtime/tools/search/sed_parser.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace rc::tools::sed {
namespace {

// Plan 9's sed has fixed tables.
constexpr std::size_t mostPlan9Files = 9;
constexpr std::size_t longestPlan9Name = 39;

} // namespace

// substitution = delimiter expression delimiter replacement delimiter {flag}
bool Parser::substitution(Command& command) {
  Substitution& result = command.substitution;
  const auto delimiter = takeDelimiter();
  const auto text = delimiter ? expression(*delimiter) : std::nullopt;
  if (!text || !replacement(*delimiter, result))
    return false;
  const auto occurrence = gnu_ ? takeInteger(text_, 10, 4) : std::nullopt;
  result.occurrence = occurrence.value_or(1);
  result.global = consume(text_, "g");
  result.prints = consume(text_, "p");
  result.global = result.global || (gnu_ && consume(text_, "g"));
  const bool ignoreCase = gnu_ && (consume(text_, "I") || consume(text_, "i"));
  // An empty expression means the last one used, which is only certain just after an address.
  if (!text->empty())
    result.regex = compile(*text, ignoreCase);
  else if (command.last.kind == Address::Kind::None && !ignoreCase)
    result.regex = command.first.regex;
  if (!result.regex || result.occurrence == 0)
    return false;

  const regex::Traits& traits = result.regex->traits();
  if (traits.matchesEmpty && (result.global || occurrence)) { // GNU's would match between bytes.
    script_.traits.need(regex::Traits::Needs::Ascii);
    script_.traits.imitate(Locale::C);
  }
  for (const Substitution::Piece& piece : result.replacement)
    result.lastGroup = std::max(result.lastGroup, piece.group);
  script_.quits |= !gnu_ && result.lastGroup > 0; // If the group takes no part in a match.
  script_.traits.isDisputed |= result.lastGroup > 0 && traits.hasDisputedGroups;
  return result.lastGroup <= traits.groups && (!consume(text_, "w") || fileName(command));
}

/// Takes the text up to `delimiter`, and the delimiter.
std::optional<std::string> Parser::expression(char delimiter) {
  std::string text;
  while (!text_.empty() && text_[0] != '\n') {
    const char c = take(text_);
    if (c == delimiter)
      return text;
    if (c != '\\') {
      text += c;
      if (gnu_ && c == '[')
        text += restOfBracket();
      continue;
    }
    if (text_.empty() || text_[0] == '\n')
      break;
    const char quoted = take(text_);
    // GNU drops the backslash before a delimiter, which may leave an operator.
    if (gnu_ && quoted == delimiter && contains(".*[]^$+?(){}|", quoted))
      break;
    if (!gnu_ || quoted != delimiter)
      text += c;
    text += quoted;
  }
  return std::nullopt;
}

/// In GNU's brackets neither the delimiter nor a backslash before it is special.
std::string_view Parser::restOfBracket() {
  const std::string_view start = text_;
  consume(text_, "^");
  consume(text_, "]");
  while (!text_.empty() && !consume(text_, "]")) {
    if (consume(text_, "[:"))
      takeUntil("]");
    text_.remove_prefix(text_.empty() ? 0 : 1);
  }
  return start.substr(0, start.size() - text_.size());
}

bool Parser::replacement(char delimiter, Substitution& result) {
  result.replacement.emplace_back();
  while (!text_.empty() && text_[0] != '\n') {
    char c = take(text_);
    if (c == delimiter)
      return true;
    int group = c == '&' ? 0 : -1;
    if (c == '\\') {
      if (text_.empty())
        return false;
      c = take(text_);
      if (isDigit(c) && (gnu_ || c != '0'))
        group = c - '0';
      else if (c == 'n' || (gnu_ && c == 't'))
        c = *controlEscape(c);
      else if (isAlphanumeric(c) || isHigh(c))
        return false;
    }
    if (group < 0) {
      result.replacement.back().text += c;
    } else {
      result.replacement.back().group = group;
      result.replacement.emplace_back();
    }
  }
  return false;
}

// transliteration = delimiter text delimiter text delimiter, in ASCII and with no escapes
bool Parser::transliteration(Command& command) {
  const auto delimiter = takeDelimiter();
  if (!delimiter)
    return false;
  const char stops[] = {*delimiter, '\\', '\n', '\0'};
  std::string_view lists[2];
  for (std::string_view& list : lists) {
    list = takeUntil(stops);
    if (list.empty() || !isAscii(list) || !consume(text_, {stops, 1}))
      return false;
  }
  const auto [from, to] = lists;
  if (from.size() != to.size())
    return false;
  command.text.resize(256);
  std::iota(command.text.begin(), command.text.end(), 0);
  for (std::size_t index = 0; index < from.size(); ++index) {
    if (from.find(from[index]) != index)
      return false;
    command.text[from[index]] = to[index];
  }
  return true;
}

std::optional<char> Parser::takeDelimiter() {
  if (text_.empty() || !contains("/,!|:;#@%_=~+-.^$*?'\" ", text_[0]))
    return std::nullopt;
  return take(text_);
}

std::shared_ptr<const regex::Regex> Parser::compile(std::string_view text, bool ignoreCase) {
  const regex::Options options{options_.syntax, options_.encoding, ignoreCase};
  auto regex = text.empty() ? nullptr : regex::Regex::parse(text, options);
  if (regex)
    script_.traits.include(regex->traits());
  return regex;
}

// text = "\" newline {line "\" newline} line. GNU's may also start on the command's own line.
bool Parser::text(Command& command) {
  const auto consumeBreak = [&] {
    if (!consume(text_, {&Script::brokenLine, 1}))
      return consume(text_, "\n");
    --brokenLines_;
    return !text_.empty();
  };
  if (gnu_)
    skip(" \t");
  const bool isQuoted = consume(text_, "\\");
  const bool isBroken = isQuoted && consumeBreak();
  if (text_.empty() || (!isBroken && (!gnu_ || contains("\\\n", text_[0]))))
    return false;
  for (bool startsLine = true; !text_.empty() && text_[0] != '\n';) {
    if (std::exchange(startsLine, false) && !gnu_) {
      skip(" \t");
      continue;
    }
    const bool isEscaped = consume(text_, "\\");
    if (isEscaped && consumeBreak()) {
      command.text += '\n';
      startsLine = true;
      if (text_.empty())
        return false;
    } else if (isEscaped && gnu_ && !text_.empty() && contains("nt", text_[0])) {
      command.text += *controlEscape(take(text_));
    } else if (isEscaped &&
               (text_.empty() || isHigh(text_[0]) || (gnu_ && isAlphanumeric(text_[0])))) {
      return false;
    } else {
      command.text += take(text_);
    }
  }
  return true;
}

// name = blanks, and the rest of the line
bool Parser::fileName(Command& command) {
  if (!gnu_ && !text_.starts_with(' '))
    return false;
  skip(" \t");
  const std::string_view name = takeUntil("\n");
  if (name.empty() || (!gnu_ && contains(name, '\\')))
    return false;
  script_.namesFiles = true;
  std::vector<std::string>& files = script_.writtenFiles;
  if (command.name == 'r') {
    command.text = name;
  } else {
    command.file = std::ranges::find(files, name) - files.begin();
    if (command.file == files.size())
      files.emplace_back(name);
  }
  script_.traits.isDisputed |= !gnu_ && (!isAscii(name) || files.size() > mostPlan9Files ||
                                         (command.file && name.size() > longestPlan9Name));
  return true;
}

} // namespace rc::tools::sed
