#include "runtime/awk/syntax/scanner.h"

#include "runtime/awk/error.h"
#include "runtime/awk/run/numbers.h"
#include "runtime/text/text.h"

#include <algorithm>
#include <utility>

namespace rc::awk {
namespace {

using enum Token;

struct Spelling {
  char text[9];
  Token token;
};

// clang-format off
constexpr Spelling keywords[] = {
    {"BEGIN", Begin}, {"END", End}, {"atan2", Atan2}, {"break", Break}, {"close", Close},
    {"continue", Continue}, {"cos", Cos}, {"delete", Delete}, {"do", Do}, {"else", Else},
    {"exit", Exit}, {"exp", Exp}, {"fflush", Fflush}, {"for", For}, {"func", Function},
    {"function", Function}, {"getline", Getline}, {"gsub", Gsub}, {"if", If}, {"in", In},
    {"index", Index}, {"int", Int}, {"length", Length}, {"log", Log}, {"match", Match},
    {"next", Next}, {"nextfile", NextFile}, {"print", Print}, {"printf", Printf}, {"rand", Rand},
    {"return", Return}, {"sin", Sin}, {"split", Split}, {"sprintf", Sprintf}, {"sqrt", Sqrt},
    {"srand", Srand}, {"sub", Sub}, {"substr", Substr}, {"system", System}, {"tolower", Tolower},
    {"toupper", Toupper}, {"utf", Utf}, {"while", While},
};

/// Each comes before those that it starts with.
constexpr Spelling operators[] = {
    {"(", LeftParen}, {")", RightParen}, {"\n", Newline}, {";", Semicolon}, {",", Comma},
    {"{", LeftBrace}, {"}", RightBrace}, {"[", LeftBracket}, {"]", RightBracket}, {"$", Dollar},
    {"==", Equal}, {"=", Assign}, {"++", Increment}, {"+=", PlusAssign}, {"+", Plus},
    {"--", Decrement}, {"-=", MinusAssign}, {"-", Minus}, {"/=", SlashAssign}, {"/", Slash},
    {"!=", NotEqual}, {"!~", NotTilde}, {"!", Not}, {"&&", And}, {"||", Or}, {"|", Pipe},
    {"<=", LessEqual}, {"<", Less}, {">=", GreaterEqual}, {">>", Append}, {">", Greater},
    {"**=", CaretAssign}, {"**", Caret}, {"*=", StarAssign}, {"*", Star}, {"^=", CaretAssign},
    {"^", Caret}, {"%=", PercentAssign}, {"%", Percent}, {"~", Tilde}, {"?", Question},
    {":", Colon},
};
// clang-format on

constexpr std::string_view gawkExtensions =
    " ARGIND BEGINFILE BINMODE ENDFILE ERRNO FIELDWIDTHS FPAT FUNCTAB IGNORECASE LINT PREC PROCINFO"
    " ROUNDMODE RT SYMTAB TEXTDOMAIN and asort asorti bindtextdomain case compl dcgettext"
    " dcngettext default gensub isarray lshift mkbool mktime or patsplit rshift strftime strtonum"
    " switch systime typeof xor ";
constexpr std::string_view mawkExtensions = " mktime strftime systime ";

bool isNameCharacter(char c) { return isAlphanumeric(c) || c == '_'; }

bool isExtension(std::string_view name, const Dialect& dialect) {
  if (dialect.isPlan9() || name.size() < 2)
    return false;
  const std::string_view names = dialect.isGawk() ? gawkExtensions : mawkExtensions;
  for (std::size_t at = 0; (at = names.find(name, at + 1)) != names.npos;)
    if (names[at - 1] == ' ' && names[at + name.size()] == ' ')
      return true;
  return false;
}

Token keyword(std::string_view name, const Dialect& dialect) {
  if (name == "utf" ? !dialect.isPlan9() : name == "func" && dialect.isMawk())
    return Name;
  for (const Spelling& entry : keywords)
    if (entry.text[0] == name[0] && entry.text == name)
      return entry.token;
  return Name;
}

} // namespace

bool isName(std::string_view text) {
  return !text.empty() && !isDigit(text[0]) && std::ranges::all_of(text, isNameCharacter);
}

bool isReserved(std::string_view name, const Dialect& dialect) {
  return keyword(name, dialect) != Name || isExtension(name, dialect);
}

void Scanner::fail(std::string message) const {
  throw Error{Error::Kind::Mistake, line_, std::move(message)};
}

void Scanner::advance() {
  line_ += std::exchange(linesWithin_, 0);
  skipSpace();
  start_ = rest_.data();
  if (rest_.empty())
    token_ = EndOfText;
  else if (isDigit(rest_[0]) || (rest_[0] == '.' && rest_.size() > 1 && isDigit(rest_[1])))
    token_ = scanNumber();
  else if (isNameCharacter(rest_[0]))
    token_ = scanWord();
  else
    token_ = rest_[0] == '"' ? scanString() : scanOperator();
  if (token_ == Newline)
    linesWithin_ = 1;
}

void Scanner::skipSpace() {
  // A byte order mark.
  if (!start_ && consume(rest_, "\xEF\xBB\xBF"))
    remarks_->isDoubtful = true;
  while (!rest_.empty()) {
    if (rest_[0] == ' ' || rest_[0] == '\t' || rest_[0] == '\r')
      rest_.remove_prefix(1);
    else if (rest_[0] == '#')
      rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    else if (consume(rest_, "\\\n") || consume(rest_, "\\\r\n"))
      ++line_;
    else
      break;
  }
}

Token Scanner::scanNumber() {
  const std::string_view text = rest_.substr(0, decimalLength(rest_));
  if (dialect_->isGawk() && rest_.size() > 2 && rest_[0] == '0') {
    const bool isHex = (rest_[1] | 0x20) == 'x';
    std::string_view digits = rest_.substr(isHex ? 2 : 0);
    const auto value = takeInteger(digits, isHex ? 16 : 8, isHex ? 15 : 20);
    if (value && (isHex || digits.data() == text.data() + text.size())) {
      rest_ = digits;
      remarks_->doubtIf(!rest_.empty() && isNameCharacter(rest_[0]));
      number_ = static_cast<double>(*value);
      return Number;
    }
  }
  number_ = readNumber(text, *dialect_).value;
  rest_.remove_prefix(text.size());
  // The awks disagree about `1e`, `1.2.3`, `0x1` and what overflows.
  remarks_->doubtIf(number_ > 1e308 || (text.size() > 5 && number_ < 1e-307) ||
                    (!rest_.empty() && contains("eExX.", rest_[0])));
  return Number;
}

Token Scanner::scanWord() {
  while (!rest_.empty() && isNameCharacter(rest_[0]))
    rest_.remove_prefix(1);
  if (const Token token = keyword(spelling(), *dialect_); token != Name)
    return token;
  if (isExtension(spelling(), *dialect_))
    throw Error{Error::Kind::Unsupported, line_, std::string(spelling()) + " is not built in"};
  return rest_.starts_with('(') ? FunctionName : Name;
}

Token Scanner::scanString() {
  rest_.remove_prefix(1);
  while (!consume(rest_, "\"")) {
    if (rest_.empty() || rest_[0] == '\n')
      fail("string has no closing quote");
    if (take(rest_) == '\\' && !rest_.empty() && take(rest_) == '\n')
      ++linesWithin_;
  }
  return Token::String;
}

Token Scanner::scanOperator() {
  if (dialect_->isGawk() && (rest_[0] == '@' || rest_.starts_with("|&")))
    throw Error{Error::Kind::Unsupported, line_, "@ and |& are not built in"};
  remarks_->doubtIf(dialect_->isMawk() && rest_.starts_with("**"));
  for (const Spelling& entry : operators)
    if (entry.text[0] == rest_[0] && consume(rest_, entry.text))
      return entry.token;
  const std::size_t size = std::max<std::size_t>(characterLength(rest_), 1);
  fail("unexpected character " + std::string(rest_.substr(0, size)));
}

std::string Scanner::rescanAsRegex() {
  rest_ = {start_ + 1, rest_.data() + rest_.size()};
  std::string text;
  // Where the members of the open bracket start. Plan 9 ends the expression even in a bracket.
  std::size_t members = text.npos;
  for (bool inClass = false;;) {
    if (rest_.empty() || rest_[0] == '\n')
      fail("regular expression has no closing /");
    const char c = take(rest_);
    if (c == '/' && (members == text.npos || dialect_->isPlan9()))
      return text;
    if (c == '\\' && consume(rest_, "\n")) {
      ++linesWithin_;
      if (dialect_->isPlan9())
        text += "\\n";
      continue;
    }
    text += c;
    if (c == '\\' && !rest_.empty())
      text += take(rest_);
    else if (c == '[' && members == text.npos)
      members = text.size() + rest_.starts_with('^');
    else if (c == '[')
      inClass |= rest_.starts_with(':');
    else if (c == ']' && !std::exchange(inClass, false) && text.size() - 1 != members)
      members = text.npos;
  }
}

} // namespace rc::awk
