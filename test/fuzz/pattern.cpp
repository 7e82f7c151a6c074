// An input is a pattern, a newline and a subject. A quote in the pattern starts or ends a part
// whose wildcards are plain characters. The matcher must agree with the naive one.
#include "runtime/value/wildcard.h"
#include "test/fuzz/fuzz.h"
#include "test/unit/naive_pattern.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace rc::testing;
  // No word holds a NUL.
  std::string input = rc::unmarkWildcards(asText(data, size));
  std::size_t newline = std::min(input.find('\n'), input.size());
  std::string subject = input.substr(std::min(newline + 1, input.size()));
  std::string pattern;
  bool quoted = false;
  for (const char& c : std::string_view(input).substr(0, newline)) {
    if (c == '\'')
      quoted = !quoted;
    else
      pattern += quoted ? std::string(1, c) : rc::markWildcards({&c, 1});
  }
  require(rc::matches(subject, pattern) == NaivePattern(pattern).matches(subject), {input});
  return 0;
}
