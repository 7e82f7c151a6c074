// GNU:    sleep NUMBER[smhd]...
// Plan 9: sleep SECONDS
#include "runtime/text/text.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <algorithm>

namespace rc::tools {
namespace {

/// Some thirty thousand years, in seconds.
constexpr double forever = 1e12;

/// Removes digits with an optional point among them.
std::optional<double> takeNumber(std::string_view& text) {
  double value = 0;
  std::size_t digits = 0;
  for (; !text.empty() && isDigit(text[0]); ++digits)
    value = value * 10 + (take(text) - '0');
  if (consume(text, "."))
    for (double place = 0.1; !text.empty() && isDigit(text[0]); ++digits, place /= 10)
      value += (take(text) - '0') * place;
  return digits > 0 ? std::optional(value) : std::nullopt;
}

Outcome sleepFor(Invocation& call, double seconds) {
  seconds = std::min(seconds, forever);
  const auto whole = static_cast<std::time_t>(seconds);
  const auto nanoseconds = static_cast<long>((seconds - static_cast<double>(whole)) * 1e9);
  const int error = seconds > 0 ? call.machine().sleep({whole, nanoseconds}) : 0;
  return error == 0 ? 0 : report(call, error, {"sleep"}) ? 1 : declined;
}

} // namespace

Outcome gnuSleep(Invocation& call) {
  if (call.arguments.empty())
    return fail(call, 1, {"sleep: missing operand"});
  double total = 0;
  for (std::string_view text : call.arguments) {
    const std::optional number =
        consume(text, "infinity") || consume(text, "inf") ? forever : takeNumber(text);
    const double unit = text.empty() || text == "s" ? 1
                        : text == "m"               ? 60
                        : text == "h"               ? 3600
                        : text == "d"               ? 86400
                                                    : 0;
    if (!number || unit == 0)
      return declined;
    total += *number * unit;
  }
  return sleepFor(call, total);
}

Outcome plan9Sleep(Invocation& call) {
  if (call.arguments.empty())
    return 0;
  std::string_view text = call.arguments[0];
  // 9base drops a fraction. So do some versions of plan9port, but not Plan 9 itself.
  if (call.dialect == Dialect::NineBase)
    text = text.starts_with('.') ? "0" : text.substr(0, text.find('.'));
  else if (!call.standalone && contains(text, '.'))
    return declined;
  const std::optional seconds = takeNumber(text);
  return seconds && text.empty() && *seconds <= INT32_MAX ? sleepFor(call, *seconds) : declined;
}

} // namespace rc::tools
