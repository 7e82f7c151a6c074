// An input is a byte of settings, an expression, a newline and a subject. Every syntax must read
// the expression safely and agree with itself, and those that glibc has must agree with glibc.
#include "test/fuzz/fuzz.h"
#include "test/regex/oracle.h"

using namespace rc::regex;
using namespace rc::testing;

namespace {

/// glibc takes exponential time on counted repeats, and knows none of sed's own escapes.
bool suitsGlibc(std::string_view text, std::string_view subject) {
  for (std::size_t at = 0; (at = text.find('\\', at)) < text.size() - 1; ++at)
    if (rc::contains("afnrtv\\", text[at + 1]))
      return false;
  return text.size() <= 24 && subject.size() <= 64 && std::ranges::count(text, '{') <= 1 &&
         std::ranges::count_if(text, rc::isDigit) <= 2;
}

void checkAgainstItself(const Regex& regex, std::string_view text, std::string_view subject) {
  Span spans[3] = {regex.search(subject)};
  require(regex.matches(subject) == static_cast<bool>(spans[0]), {text, subject});
  if (!spans[0])
    return;
  regex.divide(subject, spans);
  for (const Span span : spans)
    require(!span || (spans[0].begin <= span.begin && span.begin <= span.end &&
                      span.end <= spans[0].end),
            {text, subject});
}

} // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input = asText(data, size);
  const std::size_t newline = input.find('\n', 1);
  if (newline == nowhere)
    return 0;
  const std::string_view text = input.substr(1, newline - 1);
  const std::string subject(input.substr(newline + 1));
  const Options options{
      static_cast<Syntax>((data[0] & 15) % (static_cast<int>(Syntax::Plan9Sed) + 1)),
      data[0] & 16 ? Encoding::Utf8 : Encoding::Bytes, (data[0] & 32) != 0};
  const auto regex = Regex::parse(text, options);
  if (!regex)
    return 0;
  checkAgainstItself(*regex, text, subject);

  const Traits& traits = regex->traits();
  const bool isSed = options.syntax == Syntax::SedBasic || options.syntax == Syntax::SedExtended;
  const bool knowsLocale =
      options.encoding == Encoding::Bytes ||
      (traits.imitates == rc::Locale::C ? rc::isAscii(input) : rc::isUtf8(subject));
  if (isSed && !text.empty() && !traits.isDisputed && knowsLocale && suitsGlibc(text, subject)) {
    const std::string fault = Oracle(text, options).faultOf(*regex, subject);
    require(fault.empty(), {text, subject, fault});
  }
  return 0;
}
