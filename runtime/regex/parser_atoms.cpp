// The atoms that match one character: literals, escapes, `.` and bracket expressions.
#include "runtime/regex/parser.h"
#include "runtime/text/byte_set.h"

#include <utility>

namespace rc::regex {
namespace {

/// Plan 9's library has a fixed table for each bracket expression.
constexpr int mostPlan9Members = 24;
/// What Plan 9 makes of every invalid byte.
constexpr char32_t replacement = 0xFFFD;
constexpr char32_t firstInvalid = 0x110000;

bool isUsualRange(char32_t first, char32_t last) {
  return (first >= '0' && last <= '9') || (first >= 'a' && last <= 'z') ||
         (first >= 'A' && last <= 'Z');
}

} // namespace

// atom = "." | bracket | "\w" | "\W" | "\s" | "\S" | "\" escaped | character
Node Parser::atom() {
  const bool isSpecial = syntax_ != Syntax::Fixed;
  if (isSpecial && consume(text_, "."))
    return complement({});
  if (isSpecial && consume(text_, "["))
    return bracket();
  if (hasGnuEscapes() && text_.size() > 1 && text_[0] == '\\' && contains("wWsS", text_[1])) {
    take(text_);
    const char letter = take(text_);
    const bool isWord = letter == 'w' || letter == 'W';
    CharacterSet set;
    namedClass(isWord ? "alnum" : "space", set);
    if (isWord)
      set.add('_');
    dispute(isAwk());
    return isUpper(letter) ? complement(std::move(set)) : nodeFor(std::move(set));
  }
  dispute(isAwk() && text_.starts_with(')'));
  const char32_t code = isSpecial && consume(text_, "\\") ? escaped() : character();
  return tree_.options.ignoreCase ? eitherCase(code) : Node{Node::Kind::Character, code};
}

/// Unicode has two more letters whose capitals are in ASCII: the dotless i and the long s.
Node Parser::eitherCase(char32_t code) {
  Traits& traits = tree_.traits;
  traits.tolerate(code < 0x80 ? Locale::EnglishUtf8 : Locale::C);
  if (code >= 0x80 || !isGrep())
    needTables();
  const char32_t small = code | 0x20;
  if (small != 'i' && small != 's')
    return {Node::Kind::Character, code};
  traits.need(Traits::Needs::Ascii);
  if (isPlan9(syntax_) || tree_.options.encoding == Encoding::Bytes)
    return {Node::Kind::Character, code};
  CharacterSet set;
  set.add(small);
  set.add(small == 'i' ? U'ı' : U'ſ');
  set.addOtherCase();
  return nodeFor(std::move(set));
}

char32_t Parser::character() {
  if (text_.empty()) {
    fail();
    return 0;
  }
  const Character next = decode(text_, tree_.options.encoding);
  text_.remove_prefix(next.size);
  if (!next.isScalar())
    fail();
  dispute(next.code == 0 || (isPlan9(syntax_) && next.code >= replacement));
  return next.code;
}

char32_t Parser::escaped() {
  if (text_.empty())
    return character();
  if (isAwk())
    return escapedInAwk();
  const char c = text_[0];
  if (isGnuSed() ? contains("afnrtv", c) : syntax_ == Syntax::Plan9Sed && c == 'n')
    return *controlEscape(take(text_));
  // These are back-references, sed's numbered characters, or errors.
  if (c == '\n' || (!isPlan9(syntax_) && (isDigit(c) || (isGnuSed() && contains("cdox", c)))))
    fail();
  // Some versions of GNU's grep warn of a backslash that does nothing.
  const bool isPunctuation = c >= ' ' && c <= '~' && !isAlphanumeric(c);
  dispute(syntax_ == Syntax::GrepBasic      ? !contains("\\.[]*^$", c)
          : syntax_ == Syntax::GrepExtended ? !contains("\\.[]*^$+?(){}|", c)
                                            : !isPunctuation || (isBasic() && c == '}'));
  return character();
}

char32_t Parser::escapedInAwk() {
  const char c = text_[0];
  const bool isHexadecimal = c == 'x' && consume(text_, "x");
  if (const auto code = isHexadecimal ? takeInteger(text_, 16, 2) : takeInteger(text_, 8, 3)) {
    // gawk takes a numbered operator for the operator.
    dispute(isHexadecimal || *code == 0 || *code > 0x7F ||
            contains("\\.[]*^$+?(){}|-", static_cast<char>(*code)));
    return *code & 0xFF;
  }
  if (isHexadecimal) {
    dispute();
    return 'x';
  }
  if (contains(isPlan9(syntax_) ? "bfnrt" : "abfnrtv", c))
    return *controlEscape(take(text_));
  // gawk warns of the others.
  dispute(isPlan9(syntax_) ? isAlphanumeric(c) : !contains("\\.[]*^$+?(){}|/-", c));
  return character();
}

// bracket = "[" ["^"] {"[:" name ":]" | member ["-" member]} "]"
Node Parser::bracket() {
  const bool plan9 = isPlan9(syntax_);
  const bool negated = consume(text_, "^");
  ++tree_.brackets;
  if (plan9 && text_.starts_with(']'))
    fail();
  // GNU takes [:alpha:] for a slip.
  if (const std::size_t end = text_.find(']');
      !plan9 && text_.starts_with(':') && end != nowhere && end > 2 && text_[end - 1] == ':') {
    dispute();
    if (!isAwk())
      fail();
  }
  CharacterSet set;
  for (int count = 0; !failed_ && (count == 0 || !consume(text_, "]")); ++count) {
    if (!plan9 && consume(text_, "[:")) {
      const std::string_view name = text_.substr(0, text_.find(':'));
      text_.remove_prefix(name.size());
      namedClass(name, set);
      if (!consume(text_, ":]"))
        fail();
      continue;
    }
    const bool isStrayDash = text_.starts_with('-') && count > 0 && !text_.starts_with("-]");
    if (isStrayDash && !plan9)
      fail();
    dispute(isStrayDash || (plan9 && count == mostPlan9Members) ||
            (plan9 && !isAwk() && text_.starts_with('-')));
    const char32_t first = member();
    if (text_.starts_with("-]") || !consume(text_, "-"))
      set.add(first);
    else
      range(first, set);
  }
  if (tree_.options.encoding == Encoding::Bytes && !set.isAscii())
    tree_.traits.tolerate(Locale::C);
  if (tree_.options.ignoreCase) {
    set.addOtherCase();
    needTables();
  }
  if (negated || tree_.options.ignoreCase) { // Some locales take "ch" for one letter.
    tree_.traits.tolerate(Locale::EnglishUtf8);
    tree_.traits.imitate(Locale::CUtf8);
  }
  return negated ? complement(std::move(set)) : nodeFor(std::move(set));
}

char32_t Parser::member() {
  const bool opensName =
      text_.starts_with("[.") || text_.starts_with("[=") || text_.starts_with("[:");
  if ((opensName && !isPlan9(syntax_)) || (text_.starts_with('\n') && !isAwk()))
    fail();
  if (isPlan9(syntax_) || isAwk())
    return consume(text_, "\\") ? escaped() : character();
  // GNU's sed replaces its own escapes first, and passes over a pair of backslashes.
  if (isGnuSed() && !consume(text_, "\\\\")) {
    if (text_.size() > 1 && text_[0] == '\\' && contains("acdfnortvx", text_[1]) && take(text_))
      return escaped();
  } else if (isGnuSed()) {
    dispute(text_.starts_with('n') || text_.starts_with('-'));
    return '\\';
  }
  return character();
}

void Parser::range(char32_t first, CharacterSet& set) {
  dispute(text_.starts_with('-'));
  const char32_t last = member();
  const bool isUsual = isUsualRange(first, last);
  if (last < first || (!isUsual && last < 0x80 && tree_.options.ignoreCase && !isAwk()))
    return fail();
  set.add(first, last);
  dispute(!isUsual && tree_.options.ignoreCase);
  Traits& traits = tree_.traits;
  traits.tolerate(isUsual ? Locale::EnglishUtf8 : Locale::C);
  traits.imitate(last < 0x80 ? Locale::CUtf8 : Locale::C);
  traits.need(Traits::Needs::Ascii);
}

void Parser::namedClass(std::string_view name, CharacterSet& set) {
  const auto members = ByteSet::named(name);
  if (!members)
    return fail();
  for (unsigned char byte = 0; byte < 0x80; ++byte)
    if (members->has(byte))
      set.add(byte);
  if (!name.ends_with("digit")) // C lets no locale add to these.
    needTables();
}

Node Parser::complement(CharacterSet set) {
  const Encoding encoding = tree_.options.encoding;
  const bool isStrict = !isPlan9(syntax_) && encoding != Encoding::Bytes;
  if (isPlan9(syntax_))
    set.add('\n');
  if (isStrict)
    set.add(0xD800, 0xDFFF);
  if (isStrict || (syntax_ == Syntax::Plan9Grep && encoding == Encoding::ShortUtf8))
    set.add(firstInvalid, CharacterSet::limit);
  tree_.traits.hasWildcard = true;
  set.invert();
  return nodeFor(std::move(set));
}

Node Parser::nodeFor(CharacterSet set) {
  tree_.sets.push_back(std::move(set));
  return {Node::Kind::Set, static_cast<std::uint32_t>(tree_.sets.size() - 1)};
}

void Parser::needTables() {
  tree_.traits.need(Traits::Needs::Ascii);
  tree_.traits.imitate(Locale::C);
}

} // namespace rc::regex
