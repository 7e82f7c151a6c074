#include "runtime/regex/regex.h"
#include "runtime/text/text.h"
#include "runtime/tools/search/encoding.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <algorithm>

namespace rc::tools {
namespace {

/// A computed number, or part of an argument. Text such as `010` stays text until it is added to.
class Value {
public:
  Value(std::string_view text) : text_(text) {}
  Value(std::int64_t number) : number_(number), digits_(number) {}

  std::string_view text() const { return number_ ? digits_.text() : text_; }
  std::optional<std::int64_t> number() const { return number_ ? number_ : parseInteger(text_); }

  /// True also for integers too large for `number`.
  bool isInteger() const {
    std::string_view digits = text();
    consume(digits, "-");
    return !digits.empty() && std::all_of(digits.begin(), digits.end(), isDigit);
  }
  bool isNull() const { return text().empty() || number() == 0; }

private:
  std::string_view text_;
  std::optional<std::int64_t> number_;
  Decimal digits_{0};
};

enum Precedence : std::uint8_t { None, Or, And, Comparison, Sum, Product, Match };

Precedence precedenceOf(std::string_view word) {
  if (word.size() == 2)
    return word[1] == '=' && contains("<>!=", word[0]) ? Comparison : None;
  if (word.size() != 1)
    return None;
  constexpr Precedence levels[] = {Sum,        Sum,        Product, Product, Product, Comparison,
                                   Comparison, Comparison, Or,      And,     Match};
  const std::size_t index = std::string_view("+-*/%<=>|&:").find(word[0]);
  return index < std::size(levels) ? levels[index] : None;
}

class Expr {
public:
  Expr(Invocation& call, Words words) : call_(call), words_(words) {}

  Outcome run() {
    const Value value = expression(Or);
    if (!words_.empty())
      fault("syntax error: unexpected argument");
    if (unsupported_)
      return declined;
    if (!message_.empty())
      return fail(call_, 2, {"expr: ", message_});
    write(call_, {value.text(), "\n"});
    return value.isNull() ? 1 : 0;
  }

private:
  // expression = operand {operator expression}, by precedence climbing
  Value expression(int lowest) {
    Value left = operand();
    while (!words_.empty() && precedenceOf(words_[0]) >= lowest) {
      const std::string_view name = next();
      const Precedence level = precedenceOf(name);
      const bool wasLive = live_;
      if (level <= And && left.isNull() == (level == And))
        live_ = false;
      const Value right = expression(level + 1);
      live_ = wasLive;
      if (live_)
        left = apply(level, name, left, right);
    }
    return left;
  }

  // operand = "(" expression ")" | "+" word | keyword operand... | word
  Value operand() {
    if (++operands_ > 500) // Bounds the recursion.
      return unsupported();
    const std::string_view word = next();
    if (word == "+")
      return next();
    if (word == ")")
      return fault("syntax error: unexpected ')'");
    if (word == "(") {
      const Value value = expression(Or);
      return next() == ")" ? value : fault("syntax error: expecting ')'");
    }
    if (word == "length") {
      const Value subject = operand();
      return countsBytes(subject) ? std::ssize(subject.text()) : unsupported();
    }
    if (word == "match") {
      const Value subject = operand();
      return match(subject, operand());
    }
    if (word == "index") {
      const Value subject = operand();
      const Value set = operand();
      const auto position = static_cast<std::int64_t>(subject.text().find_first_of(set.text()) + 1);
      return countsBytes(subject) && countsBytes(set) ? position : unsupported();
    }
    return word == "substr" ? substring() : word;
  }

  Value substring() {
    const Value subject = operand();
    const Value start = operand();
    const Value length = operand();
    if (!countsBytes(subject) || isHuge(start) || isHuge(length))
      return unsupported();
    const std::int64_t first = start.number().value_or(0);
    const std::int64_t count = length.number().value_or(0);
    if (first < 1 || first > std::ssize(subject.text()) || count < 1)
      return std::string_view("");
    return keep(subject.text().substr(first - 1, count));
  }

  Value apply(Precedence level, std::string_view name, const Value& left, const Value& right) {
    switch (level) {
    case Or:
      return !left.isNull() ? left : !right.isNull() ? right : 0;
    case And:
      return left.isNull() || right.isNull() ? 0 : left;
    case Comparison:
      return compare(name, left, right);
    case Match:
      return match(left, right);
    default:
      return calculate(name[0], left, right);
    }
  }

  Value compare(std::string_view name, const Value& left, const Value& right) {
    int order;
    if (left.isInteger() && right.isInteger()) {
      if (isHuge(left) || isHuge(right))
        return unsupported();
      order = *left.number() < *right.number() ? -1 : *left.number() > *right.number();
    } else {
      order = left.text().compare(right.text());
      const Locale locale = order == 0 ? Locale::C : localeOf(call_, "LC_COLLATE");
      const Locale limit = contains("<>", name[0]) ? Locale::CUtf8 : Locale::EnglishUtf8;
      if (locale > limit ||
          (locale != Locale::C && !(isAscii(left.text()) && isAscii(right.text()))))
        return unsupported();
    }
    if (name == "!=")
      return order != 0;
    return contains(name, order < 0 ? '<' : order > 0 ? '>' : '=');
  }

  Value calculate(char name, const Value& left, const Value& right) {
    const auto a = left.number();
    const auto b = right.number();
    if (!a || !b)
      return left.isInteger() && right.isInteger() ? unsupported() : fault("non-integer argument");
    std::int64_t result = 0;
    if (name == '/' || name == '%') {
      if (*b == 0)
        return fault("division by zero");
      return *a == INT64_MIN ? unsupported() : name == '/' ? *a / *b : *a % *b;
    }
    const bool overflowed = name == '+'   ? __builtin_add_overflow(*a, *b, &result)
                            : name == '-' ? __builtin_sub_overflow(*a, *b, &result)
                                          : __builtin_mul_overflow(*a, *b, &result);
    return overflowed ? unsupported() : result;
  }

  Value match(const Value& subject, const Value& pattern) {
    const auto regex = regex::Regex::cached(pattern.text(), {regex::Syntax::Expr});
    if (!regex || !countsBytes(subject))
      return unsupported();
    const regex::Traits& traits = regex->traits();
    const std::string_view text = subject.text();
    if (EncodingChoice choice(call_, traits);
        !call_.standalone && (traits.isDisputed || traits.hasDisputedGroups ||
                              !choice.admits(text) || choice.encoding() != regex::Encoding::Bytes))
      return unsupported();
    regex::Span spans[2] = {regex->search(text, call_)};
    if (spans[0].begin != 0)
      return traits.groups == 0 ? Value(std::int64_t{0}) : std::string_view("");
    if (traits.groups == 0)
      return static_cast<std::int64_t>(spans[0].end);
    regex->divide(text, spans, call_);
    return keep(spans[1] ? spans[1].in(text) : "");
  }

  static bool isHuge(const Value& value) { return !value.number() && value.isInteger(); }

  bool countsBytes(const Value& value) {
    return isAscii(value.text()) || localeOf(call_, "LC_CTYPE") == Locale::C;
  }

  /// Copies text that may lie inside a `Value`.
  Value keep(std::string_view text) {
    return std::string_view(*kept_.emplace_back(std::make_unique<std::string>(text)));
  }

  std::string_view next() {
    if (words_.empty())
      return fault("syntax error: missing argument").text();
    const std::string_view word = words_[0];
    words_ = words_.subspan(1);
    return word;
  }

  Value fault(std::string_view message) {
    if (message_.empty())
      message_ = message;
    words_ = {};
    return std::string_view("");
  }

  Value unsupported() {
    unsupported_ = true;
    return fault("unsupported");
  }

  Invocation& call_;
  Words words_;
  std::vector<std::unique_ptr<std::string>> kept_;
  std::string_view message_;
  int operands_ = 0;
  /// False on the side of `|` or `&` that is only parsed.
  bool live_ = true;
  bool unsupported_ = false;
};

} // namespace

Outcome gnuExpr(Invocation& call) {
  const Words words = call.arguments;
  if (words.size() == 1 && words[0].starts_with("--")) // Any start of --help or --version.
    return declined;
  return Expr(call, words.subspan(!words.empty() && words[0] == "--" ? 1 : 0)).run();
}

} // namespace rc::tools
