#include "runtime/tools/search/sed_script.h"

#include "runtime/text/cache.h"
#include "runtime/text/text.h"

#include <algorithm>
#include <numeric>

namespace rc::tools::sed {
namespace {

// Plan 9's sed has fixed tables.
constexpr std::size_t longestPlan9Script = 4000;
constexpr std::size_t mostPlan9Commands = 200;
constexpr std::size_t longestPlan9Label = 7;
constexpr std::size_t deepestBlock = 10;

class Parser {
public:
  Parser(std::string_view text, Syntax syntax)
      : text_(text), syntax_(syntax), gnu_(!isPlan9(syntax)) {}

  // script = {command | separator | comment}
  std::shared_ptr<const Script> parse() {
    // A first line of `#n` stands for -n.
    if (gnu_ ? text_.starts_with("#n") : text_.size() > longestPlan9Script || !isUtf8(text_, 3))
      return nullptr;
    if (!isAscii(text_))
      script_.traits.tolerate(isUtf8(text_) ? Locale::EnglishUtf8 : Locale::C);
    for (skip(" \t\n;"); !text_.empty(); skip(" \t\n;")) {
      if (text_[0] == '#')
        takeUntil("\n");
      else if (!command())
        return nullptr;
    }
    if (!blocks_.empty() || (!gnu_ && script_.commands.size() > mostPlan9Commands) || !link())
      return nullptr;
    return std::make_shared<Script>(std::move(script_));
  }

private:
  // command = [address ["," address]] ["!"] name [arguments]
  bool command() {
    Command command;
    if (!address(command.first))
      return false;
    const bool addressed = command.first.kind != Address::Kind::None;
    const bool ranged = addressed && consume(text_, ",");
    if (ranged && (!address(command.last) || command.last.kind == Address::Kind::None))
      return false;
    skip(" \t");
    command.negated = consume(text_, "!");
    if (gnu_)
      skip(" \t");
    if (text_.empty())
      return false;
    command.name = take(text_);
    if ((contains(":}", command.name) && (addressed || command.negated)) ||
        (command.name == 'q' && ranged) || (command.name == '=' && ranged && !gnu_) ||
        !arguments(command))
      return false;
    script_.commands.push_back(std::move(command));
    return true;
  }

  bool arguments(Command& command) {
    switch (command.name) {
    case '{':
      blocks_.push_back(script_.commands.size());
      return blocks_.size() <= deepestBlock;
    case '}':
      if (blocks_.empty())
        return false;
      script_.commands[blocks_.back()].target = script_.commands.size();
      blocks_.pop_back();
      return atCommandEnd();
    case ':':
    case 'b':
    case 't':
      return label(command);
    case 'q':
      script_.quits = true;
      if (gnu_) {
        skip(" \t");
        command.code = static_cast<int>(takeInteger(text_, 10, 2).value_or(0));
      }
      return atCommandEnd();
    case 's':
      return substitution(command) && atCommandEnd();
    case 'y':
      return transliteration(command) && atCommandEnd();
    default:
      return contains("=DGHNPdghnpx", command.name) && atCommandEnd();
    }
  }

  // address = number | "$" | "/" expression "/" | nothing
  bool address(Address& address) {
    if (const auto line = takeInteger(text_, 10, 9)) {
      address = {Address::Kind::Line, *line};
      return *line > 0;
    }
    if (consume(text_, "$")) {
      address.kind = Address::Kind::Last;
    } else if (consume(text_, "/")) {
      const auto text = expression('/');
      address = {Address::Kind::Match, 0, text ? regex(*text, false) : nullptr};
      return address.regex != nullptr;
    }
    return true;
  }

  bool label(Command& command) {
    skip(" \t");
    command.text = takeUntil(gnu_ ? ";\n" : "\n");
    const auto isPlain = [](char c) { return isAlphanumeric(c) || c == '_'; };
    return std::all_of(command.text.begin(), command.text.end(), isPlain) &&
           (gnu_ || command.text.size() <= longestPlan9Label) &&
           (command.name != ':' || (!command.text.empty() && !findLabel(command.text)));
  }

  // substitution = delimiter expression delimiter replacement delimiter {flag}
  bool substitution(Command& command) {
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
      result.regex = regex(*text, ignoreCase);
    else if (command.last.kind == Address::Kind::None && !ignoreCase)
      result.regex = command.first.regex;
    if (!result.regex || result.occurrence == 0)
      return false;

    const Traits& traits = result.regex->traits();
    if (traits.matchesEmpty && (result.global || occurrence)) {
      if (occurrence)
        return false;
      script_.traits.need(Traits::Needs::Ascii); // It would match between bytes.
    }
    for (const Substitution::Piece& piece : result.replacement) {
      if (piece.group > traits.groups)
        return false;
      result.usesGroups |= piece.group > 0;
    }
    return gnu_ || !result.usesGroups || traits.dividesAsPosix;
  }

  /// Takes the text up to `delimiter`, and the delimiter.
  std::optional<std::string> expression(char delimiter) {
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
  std::string_view restOfBracket() {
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

  bool replacement(char delimiter, Substitution& result) {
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
  bool transliteration(Command& command) {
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

  std::optional<char> takeDelimiter() {
    if (text_.empty() || !contains("/,!|:;#@%_=~+-.^$*?'\" ", text_[0]))
      return std::nullopt;
    return take(text_);
  }

  std::shared_ptr<const Regex> regex(std::string_view text, bool ignoreCase) {
    auto regex = text.empty() ? nullptr : Regex::parse(text, syntax_, ignoreCase);
    if (regex) {
      script_.traits.need(regex->traits().needs);
      script_.traits.tolerate(regex->traits().tolerates);
    }
    return regex;
  }

  bool atCommandEnd() {
    if (gnu_)
      skip(" \t");
    return text_.empty() || contains(gnu_ ? ";\n}" : ";\n", text_[0]);
  }

  std::optional<std::size_t> findLabel(std::string_view name) const {
    for (std::size_t index = 0; index < script_.commands.size(); ++index)
      if (script_.commands[index].name == ':' && script_.commands[index].text == name)
        return index;
    return std::nullopt;
  }

  bool link() {
    for (Command& command : script_.commands) {
      if (command.name != 'b' && command.name != 't')
        continue;
      const auto target = command.text.empty() ? script_.commands.size() : findLabel(command.text);
      if (!target)
        return false;
      command.target = *target;
    }
    return true;
  }

  void skip(std::string_view characters) {
    text_.remove_prefix(std::min(text_.find_first_not_of(characters), text_.size()));
  }

  std::string_view takeUntil(std::string_view stops) {
    const std::string_view taken = text_.substr(0, text_.find_first_of(stops));
    text_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view text_;
  Syntax syntax_;
  bool gnu_;
  Script script_;
  /// The `{` commands that are still open.
  std::vector<std::size_t> blocks_;
};

} // namespace

std::shared_ptr<const Script> Script::cached(std::string_view text, Syntax syntax) {
  static Cache<Script> cache;
  return cache.get(text, static_cast<unsigned>(syntax),
                   [&] { return Parser(text, syntax).parse(); });
}

} // namespace rc::tools::sed
