#include "runtime/regex/expression_sets.h"

#include "runtime/text/text.h"

namespace rc::tools {
namespace {

// Plan 9's library has fixed tables.
constexpr int mostBrackets = 16;
constexpr int mostMembers = 24;
constexpr std::size_t mostCharacters = 100;

void appendRanges(const ByteSet& set, std::string& posix) {
  // These have a meaning in brackets unless they stand in the right place.
  constexpr std::string_view awkward = "][^-";
  const auto isPlain = [&](unsigned byte) {
    return byte < 256 && set.has(byte) && !contains(awkward, static_cast<char>(byte));
  };
  const std::size_t start = posix.size();
  if (set.has(']'))
    posix += ']';
  for (unsigned low = 0; low < 256; ++low) {
    if (!isPlain(low))
      continue;
    posix += static_cast<char>(low);
    if (isPlain(low + 1)) {
      while (isPlain(low + 1))
        ++low;
      posix += {'-', static_cast<char>(low)};
    }
  }
  if (set.has('['))
    posix += '[';
  const bool caretWouldLead = posix.size() == start && set.has('^');
  for (const char c : std::string_view(caretWouldLead ? "-^" : "^-"))
    if (set.has(c))
      posix += c;
}

} // namespace

void appendPosix(const ByteSet& set, std::string& posix) {
  if (const auto byte = set.only()) {
    if (contains("\\.[()*+?{|^$", *byte))
      posix += '\\';
    posix += *byte;
    return;
  }
  posix += '[';
  appendRanges(set, posix);
  posix += ']';
}

std::optional<SetParser::Atom> SetParser::characterSet() {
  const bool special = syntax_ != Syntax::Fixed;
  if (special && consume(text_, "."))
    return complement({});
  if (special && consume(text_, "["))
    return bracket();
  Atom atom;
  if (special && !isPlan9(syntax_) && text_.size() > 1 && text_[0] == '\\' &&
      contains("wWsS", text_[1])) {
    take(text_);
    const char letter = take(text_);
    const bool isWord = letter == 'w' || letter == 'W';
    namedClass(isWord ? "alnum" : "space", atom.set);
    if (isWord)
      atom.set.add('_');
    return isUpper(letter) ? complement(atom.set) : atom;
  }
  const auto byte = special && consume(text_, "\\") ? escaped() : character();
  if (!byte)
    return std::nullopt;
  atom.set.add(*byte);
  if (ignoreCase_) {
    atom.set.addOtherCase();
    pattern_.traits.tolerate(isHigh(*byte) ? Locale::C : Locale::EnglishUtf8);
    if (!isPlan9(syntax_))
      pattern_.traits.need(Traits::Needs::Ascii); // Unicode has more than one small s.
  }
  return atom;
}

std::optional<char> SetParser::character() {
  if (text_.empty())
    return std::nullopt;
  if (!isPlan9(syntax_) || !isHigh(text_[0]))
    return take(text_);
  const std::size_t length = characterLength(text_);
  if (length == 0 || length > 3 || ignoreCase_ || pattern_.characters.size() == mostCharacters)
    return std::nullopt;
  const std::string_view wide = text_.substr(0, length);
  text_.remove_prefix(length);
  pattern_.characters.emplace_back(wide);
  pattern_.traits.need(Traits::Needs::Utf8);
  return pattern_.narrow(wide);
}

std::optional<char> SetParser::escaped() {
  if (text_.empty())
    return std::nullopt;
  if ((isSed() || syntax_ == Syntax::Plan9Sed) && consume(text_, "n"))
    return '\n';
  if (isSed() && consume(text_, "t"))
    return '\t';
  const std::string_view quotable = isPlan9(syntax_) ? "\\.[]*^$+?(){}|/-\"' ,:;!#%&<=>@_`~"
                                    : isBasic()      ? "\\.[]*^$/"
                                                     : "\\.[]*^$+?(){}|/";
  // GNU grep warns of a backslash that does nothing.
  if (!contains(quotable, text_[0]) ||
      (text_[0] == '/' && (syntax_ == Syntax::GrepBasic || syntax_ == Syntax::GrepExtended)))
    return std::nullopt;
  return take(text_);
}

// bracket = "[" ["^"] {class | member ["-" member]} "]"
std::optional<SetParser::Atom> SetParser::bracket() {
  const bool plan9 = isPlan9(syntax_);
  const bool negated = consume(text_, "^");
  // GNU takes [:alpha:] for a slip.
  if (plan9 ? text_.starts_with(']') || ++brackets_ > mostBrackets : text_.starts_with(':'))
    return std::nullopt;
  ByteSet set;
  for (int count = 0; count == 0 || !consume(text_, "]"); ++count) {
    if (!plan9 && consume(text_, "[:")) {
      const std::string_view name = text_.substr(0, text_.find(':'));
      text_.remove_prefix(name.size());
      if (!consume(text_, ":]") || !namedClass(name, set))
        return std::nullopt;
      continue;
    }
    const bool strayDash = text_.starts_with('-') && (plan9 || (count && !text_.starts_with("-]")));
    const auto low = member();
    if (!low || strayDash || (isHigh(*low) && syntax_ == Syntax::Plan9Grep) ||
        (plan9 && count == mostMembers))
      return std::nullopt;
    if (text_.starts_with("-]") || !consume(text_, "-"))
      set.add(*low);
    else if (!range(*low, set))
      return std::nullopt;
  }
  if (ignoreCase_)
    set.addOtherCase();
  if (!plan9 && set.hasHighBytes())
    pattern_.traits.tolerate(Locale::C);
  if (!plan9 && ignoreCase_)
    pattern_.traits.need(Traits::Needs::Ascii);
  if (negated || ignoreCase_) // Some locales take "ch" for one letter.
    pattern_.traits.tolerate(Locale::EnglishUtf8);
  const Atom atom = negated ? complement(set) : Atom{set};
  return atom.set == ByteSet() ? std::nullopt : std::optional(atom); // POSIX cannot say "nothing".
}

std::optional<char> SetParser::member() {
  if (text_.starts_with('\n'))
    return std::nullopt;
  if (isPlan9(syntax_))
    return consume(text_, "\\") ? escaped() : character();
  if (text_.starts_with("[.") || text_.starts_with("[=") || text_.starts_with("[:"))
    return std::nullopt;
  if (isSed() && text_.size() > 1 && text_[0] == '\\' &&
      (isAlphanumeric(text_[1]) || text_[1] == '\\'))
    return contains("nt", text_[1]) && consume(text_, "\\") ? escaped() : std::nullopt;
  return character();
}

bool SetParser::namedClass(std::string_view name, ByteSet& set) {
  const auto members = ByteSet::named(name);
  if (members)
    set.add(*members);
  pattern_.traits.need(Traits::Needs::Ascii);
  return members.has_value();
}

bool SetParser::range(char low, ByteSet& set) {
  const auto high = text_.starts_with('-') ? std::nullopt : member();
  if (!high || isHigh(low) || isHigh(*high) || *high < low)
    return false;
  const bool isUsual = (isDigit(low) && isDigit(*high)) || (isLower(low) && isLower(*high)) ||
                       (isUpper(low) && isUpper(*high));
  set.add(low, *high);
  pattern_.traits.tolerate(isUsual ? Locale::EnglishUtf8 : Locale::C);
  if (!isPlan9(syntax_))
    pattern_.traits.need(Traits::Needs::Ascii);
  return isUsual || !ignoreCase_;
}

SetParser::Atom SetParser::complement(ByteSet set) const {
  if (isPlan9(syntax_))
    set.add('\n');
  set.invert();
  return {set, true};
}

} // namespace rc::tools
