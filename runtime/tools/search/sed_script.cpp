#include "runtime/tools/search/sed_parser.h"

#include "runtime/text/cache.h"
#include "runtime/text/text.h"

#include <algorithm>

namespace rc::tools::sed {
namespace {

// Plan 9's sed has fixed tables.
constexpr std::size_t longestPlan9Script = 4000;
constexpr std::size_t mostPlan9Commands = 200;
constexpr std::size_t longestPlan9Label = 7;
constexpr std::size_t deepestBlock = 10;

} // namespace

// script = {command | separator | comment}
std::shared_ptr<const Script> Parser::parse() {
  // A first line of `#n` stands for -n.
  if (gnu_ ? text_.starts_with("#n") : text_.size() > longestPlan9Script || !isUtf8(text_, 3))
    return nullptr;
  if (!isAscii(text_)) {
    const Locale strangest = isUtf8(text_) ? Locale::EnglishUtf8 : Locale::C;
    script_.traits.tolerate(strangest);
    script_.traits.imitate(strangest);
  }
  brokenLines_ = std::ranges::count(text_, Script::brokenLine);
  for (skip(" \t\n;"); !text_.empty(); skip(" \t\n;")) {
    if (text_[0] == '#')
      takeUntil("\n");
    else if (!command())
      return nullptr;
  }
  if (!blocks_.empty() || brokenLines_ > 0 ||
      (!gnu_ && script_.commands.size() > mostPlan9Commands) || !link())
    return nullptr;
  return std::make_shared<Script>(std::move(script_));
}

// command = [address ["," address]] ["!"] name [arguments]
bool Parser::command() {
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
      (ranged && contains(gnu_ ? "q" : "=aiqr", command.name)) || !arguments(command))
    return false;
  script_.countsLines |= command.name == '=' || command.first.kind == Address::Kind::Line ||
                         command.last.kind == Address::Kind::Line;
  // Plan 9's `c` forgets its text unless its own address has selected the line.
  script_.traits.isDisputed |=
      !gnu_ && command.name == 'c' &&
      (!addressed || command.negated || (ranged && command.first.kind == Address::Kind::Last));
  script_.commands.push_back(std::move(command));
  return true;
}

bool Parser::arguments(Command& command) {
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
  case 'a':
  case 'c':
  case 'i':
    return text(command);
  case 'r':
  case 'w':
    return fileName(command);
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
bool Parser::address(Address& address) {
  if (const auto line = takeInteger(text_, 10, 9)) {
    address = {Address::Kind::Line, *line};
    return *line > 0;
  }
  if (consume(text_, "$")) {
    address.kind = Address::Kind::Last;
  } else if (consume(text_, "/")) {
    const auto text = expression('/');
    address = {Address::Kind::Match, 0, text ? compile(*text, false) : nullptr};
    return address.regex != nullptr;
  }
  return true;
}

bool Parser::label(Command& command) {
  skip(" \t");
  command.text = takeUntil(gnu_ ? ";\n" : "\n");
  const auto isPlain = [](char c) { return isAlphanumeric(c) || c == '_'; };
  return std::all_of(command.text.begin(), command.text.end(), isPlain) &&
         (gnu_ || command.text.size() <= longestPlan9Label) &&
         (command.name != ':' || (!command.text.empty() && !findLabel(command.text)));
}

bool Parser::atCommandEnd() {
  if (gnu_)
    skip(" \t");
  return text_.empty() || contains(gnu_ ? ";\n}" : ";\n", text_[0]);
}

std::optional<std::size_t> Parser::findLabel(std::string_view name) const {
  for (std::size_t index = 0; index < script_.commands.size(); ++index)
    if (script_.commands[index].name == ':' && script_.commands[index].text == name)
      return index;
  return std::nullopt;
}

bool Parser::link() {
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

void Parser::skip(std::string_view characters) {
  text_.remove_prefix(std::min(text_.find_first_not_of(characters), text_.size()));
}

std::string_view Parser::takeUntil(std::string_view stops) {
  const std::string_view taken = text_.substr(0, text_.find_first_of(stops));
  text_.remove_prefix(taken.size());
  return taken;
}

std::shared_ptr<const Script> Script::cached(std::string_view text, regex::Options options) {
  static Cache<Script> cache;
  return cache.get(text, options.key(), [&] { return Parser(text, options).parse(); });
}

} // namespace rc::tools::sed
