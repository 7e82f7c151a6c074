#include "runtime/text/text.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/escapes.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>

namespace rc::tools {
namespace {

/// Builds the whole output before any is written, so that a late fault can still decline.
class Printf {
public:
  Printf(Invocation& call, Words words) : call_(call), words_(words) {}

  Outcome run(std::string_view format) {
    Escaped result;
    std::size_t before;
    do {
      before = words_.size();
      result = expand(format);
    } while (result == Escaped::Continue && !words_.empty() && words_.size() != before);
    if (result == Escaped::Unsupported)
      return declined;
    const bool excess = result == Escaped::Continue && !words_.empty();
    if ((excess || !badNumbers_.empty()) && !call_.standalone)
      return declined;
    call_.write(out_);
    for (const std::string_view word : badNumbers_)
      complain(call_, {"printf: '", word, "': expected a number that is in range"});
    if (excess)
      complain(call_,
               {"printf: warning: ignoring excess arguments, starting with '", words_[0], "'"});
    return badNumbers_.empty() || result == Escaped::Stop ? 0 : 1;
  }

private:
  static constexpr int widest = 10'000;

  /// A conversion as snprintf will get it: `%`, flags, `*.*`, a size and a letter.
  struct Conversion {
    std::string format = "%";
    int width = 0;
    int precision = -1;
  };

  Escaped expand(std::string_view format) {
    Escaped result = Escaped::Continue;
    while (!format.empty() && result == Escaped::Continue) {
      const char c = take(format);
      if (c == '\\')
        result = expandEscape(format, EscapeStyle::PrintfFormat, out_);
      else if (c != '%' || consume(format, "%"))
        out_ += c;
      else if (consume(format, "s"))
        out_ += next();
      else if (consume(format, "b"))
        result = expandEscapes(next(), EscapeStyle::PrintfArgument, out_);
      else if (!convert(format))
        result = Escaped::Unsupported;
    }
    return result;
  }

  // conversion = "%" {flag} [size] ["." [size]] letter
  bool convert(std::string_view& format) {
    Conversion conversion;
    while (!format.empty() && contains("-+ #0", format[0]))
      conversion.format += take(format);
    const bool alternate = contains(conversion.format, '#');
    const bool numericFlags = alternate || contains(conversion.format, '0');
    if (!size(format, conversion.width))
      return false;
    const bool precise = consume(format, ".");
    if ((precise && !size(format, conversion.precision)) || format.empty())
      return false;
    conversion.format += "*.*";
    const char letter = take(format);
    if (letter == 's')
      return !numericFlags && print(conversion, "", letter, cString(next()));
    if (letter == 'c')
      return !numericFlags && !precise && print(conversion, "", letter, *cString(next()));
    if (alternate && contains("diu", letter))
      return false;
    if (contains("di", letter))
      return printNumber(conversion, "l", letter, parseSigned);
    if (contains("ouxX", letter))
      return printNumber(conversion, "l", letter, parseUnsigned);
    return contains("eEfFgG", letter) && localeOf(call_, "LC_NUMERIC") <= Locale::CUtf8 &&
           printNumber(conversion, "L", letter, parseReal);
  }

  // size = "*" | {digit}
  bool size(std::string_view& format, int& result) {
    const auto value = consume(format, "*") ? number(parseSigned) : takeInteger(format).value_or(0);
    if (!value || *value < -widest || *value > widest)
      return false;
    result = static_cast<int>(*value);
    return true;
  }

  static long parseSigned(const char* text, char** end) { return std::strtol(text, end, 0); }
  static unsigned long parseUnsigned(const char* text, char** end) {
    return std::strtoul(text, end, 0);
  }
  static long double parseReal(const char* text, char** end) { return std::strtold(text, end); }

  template <class T> std::optional<T> number(T (*parse)(const char*, char**)) {
    const bool isGiven = !words_.empty();
    const std::string_view word = next();
    // Newer versions complain of an empty word, though not of a missing one.
    if (word.empty() && isGiven && call_.release.since(9, 6))
      return std::nullopt;
    if (word.starts_with('\'') || word.starts_with('"')) {
      if (word.size() != 2 || isHigh(word[1]))
        return std::nullopt;
      return static_cast<T>(word[1]);
    }
    const InCLocale guard;
    char* end = nullptr;
    errno = 0;
    const T value = parse(cString(word), &end);
    if (errno != 0 || *end != '\0')
      badNumbers_.push_back(word);
    return value;
  }

  template <class T>
  bool printNumber(Conversion& conversion, const char* size, char letter,
                   T (*parse)(const char*, char**)) {
    const auto value = number(parse);
    return value && print(conversion, size, letter, *value);
  }

  template <class T> bool print(Conversion& conversion, const char* size, char letter, T value) {
    conversion.format.append(size) += letter;
    const InCLocale guard;
    const std::size_t start = out_.size();
    for (std::size_t room = 64;;) {
      out_.resize(start + room);
      const int length = std::snprintf(&out_[start], room + 1, conversion.format.c_str(),
                                       conversion.width, conversion.precision, value);
      if (length < 0)
        return false;
      if (static_cast<std::size_t>(length) <= room) {
        out_.resize(start + length);
        return true;
      }
      room = length;
    }
  }

  std::string_view next() {
    if (words_.empty())
      return "";
    const std::string_view word = words_[0];
    words_ = words_.subspan(1);
    return word;
  }

  Invocation& call_;
  Words words_;
  std::string out_;
  std::vector<std::string_view> badNumbers_;
};

} // namespace

Outcome gnuPrintf(Invocation& call) {
  Words words = call.arguments;
  if (asksForHelp(words))
    return declined;
  if (!words.empty() && words[0] == "--")
    words = words.subspan(1);
  if (words.empty())
    return fail(call, 1, {"printf: missing operand"});
  return Printf(call, words.subspan(1)).run(words[0]);
}

} // namespace rc::tools
