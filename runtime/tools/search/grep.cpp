#include "runtime/regex/libc_regex.h"
#include "runtime/text/text.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/support/reader.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

namespace rc::tools {
namespace {

/// The real programs' buffers hold at least this much. How they treat a longer line, and where they
/// leave a longer input when they stop early, depends on the buffer.
constexpr std::size_t surelyBuffered = 32 * 1024;

class Grep {
public:
  Grep(Invocation& call, const Options& options, const Regex& regex, Words names)
      : call_(call), options_(options), regex_(regex), sources_(call, "grep", names),
        gnu_(isGnu(call)), quiet_(options.has('q') || (!gnu_ && options.has('s'))),
        stopsEarly_(quiet_ || options.has('l')), printsLines_(!stopsEarly_ && !options.has('c')),
        tagged_(names.size() > 1 && !options.has('h')) {}

  Outcome run() {
    if (stopsEarly_ + options_.has('c') + (quiet_ && options_.has('l')) > 1 ||
        !sources_.all([&](Input& input) { return isExact(input); }))
      return declined;
    bool selected = false;
    bool failed = false;
    for (std::size_t index = 0; index < sources_.size() && !(gnu_ && quiet_ && selected); ++index) {
      Input* input = sources_.open(index);
      long readError = 0;
      if (input) {
        LineReader lines(*input);
        selected |= search(lines, nameOf(index), call_.standalone || !input->peek()) > 0;
        lines.finish(surelyBuffered);
        readError = lines.error();
      }
      if (input && readError == 0)
        continue;
      failed = true;
      if (!(gnu_ && options_.has('s') && call_.standalone) && !sources_.report(readError))
        return declined;
    }
    return gnu_ && failed && !(quiet_ && selected) ? 2 : selected ? 0 : 1;
  }

private:
  bool isExact(Input& input) {
    const auto text = input.peek();
    if (stopsEarly_ && &input == call_.input() &&
        (text ? text->size() > surelyBuffered : isSeekable(input)))
      return false;
    // The name for standard input is translated.
    if (gnu_ && (tagged_ || options_.has('l')) && &input == call_.input())
      return false;
    const Traits& traits = regex_.traits();
    if (!gnu_) {
      if (!text)
        return !printsLines_ && traits.needs == Traits::Needs::Nothing;
      return (text->size() < surelyBuffered || longestLine(*text) < surelyBuffered) &&
             (traits.needs == Traits::Needs::Nothing || isUtf8(*text, 3));
    }
    if (!matchesAsInC(call_, traits, text) || (text && contains(*text, '\0')))
      return false;
    // GNU will not print a line that is not valid in the locale.
    return !printsLines_ || matchesAsInC(call_, Traits{Traits::Needs::Utf8}, text);
  }

  std::string_view nameOf(std::size_t index) const {
    return !sources_.isStandardInput(index) ? sources_.name(index)
           : gnu_                           ? "(standard input)"
                                            : "stdin";
  }

  /// Gives the number of lines selected.
  std::int64_t search(LineReader& lines, std::string_view name, bool mayHoldNul) {
    std::int64_t count = 0;
    std::int64_t number = 0;
    std::size_t checked = 0; // Bytes ahead that are known to hold no NUL.
    bool binary = false;
    for (std::string_view line; !(line = lines.next()).empty();) {
      // GNU takes input for binary from the first block that holds a NUL.
      if (gnu_ && mayHoldNul && !binary && line.size() > checked) {
        binary = contains(line, '\0') || contains(lines.unread(), '\0');
        checked = line.size() + lines.unread().size();
      }
      checked -= std::min(checked, line.size());
      ++number;
      const std::int64_t selected = binary ? countInBinary(line) : selects(line);
      count += selected;
      if (selected == 0)
        continue;
      if (binary && printsLines_)
        complain(call_, {"grep: ", name, ": binary file matches"});
      else if (printsLines_)
        print(name, number, line);
      if ((binary && printsLines_) || stopsEarly_)
        break;
    }
    if (options_.has('c'))
      write(call_, {tagged_ ? name : "", tagged_ ? ":" : "", Decimal(count).text(), "\n"});
    else if (options_.has('l') && count > 0)
      write(call_, {name, "\n"});
    return count;
  }

  bool selects(std::string_view line) const {
    if (line.ends_with('\n'))
      line.remove_suffix(1);
    return regex_.matches(line) != options_.has('v');
  }

  /// In binary input a NUL ends a line too.
  std::int64_t countInBinary(std::string_view text) const {
    std::int64_t count = 0;
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find('\0'));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      count += selects(line);
    }
    return count;
  }

  void print(std::string_view name, std::int64_t number, std::string_view line) {
    if (tagged_)
      write(call_, {name, ":"});
    if (options_.has('n'))
      write(call_, {Decimal(number).text(), gnu_ ? ":" : ": "});
    call_.write(line);
    if (!line.ends_with('\n') && (gnu_ || tagged_))
      call_.write("\n");
  }

  Invocation& call_;
  const Options& options_;
  const Regex& regex_;
  Sources sources_;
  bool gnu_;
  bool quiet_;
  bool stopsEarly_;
  bool printsLines_;
  bool tagged_;
};

} // namespace

Outcome grep(Invocation& call) {
  Options options(call, isGnu(call) ? "EFce:hilnqsv" : "ce:hilnqsv");
  std::string patterns;
  while (const char letter = options.next()) {
    if (letter == Options::unknown)
      return declined;
    if (letter == 'e')
      patterns.append(options.value()) += '\n';
  }
  Words names = options.operands();
  if (options.has('e')) {
    patterns.pop_back();
  } else if (names.empty()) {
    return fail(call, isGnu(call) ? 2 : 1, {"usage: grep [option ...] pattern [file ...]"});
  } else {
    patterns = names[0];
    names = names.subspan(1);
  }
  // GNU does not read at all if no line can be selected.
  if ((options.has('E') && options.has('F')) || (patterns.empty() && options.has('v')))
    return declined;
  const Syntax syntax = !isGnu(call)       ? Syntax::Plan9Grep
                        : options.has('F') ? Syntax::Fixed
                        : options.has('E') ? Syntax::GrepExtended
                                           : Syntax::GrepBasic;
  const auto regex = Regex::cached(patterns, syntax, options.has('i'));
  return regex ? Grep(call, options, *regex, names).run() : declined;
}

} // namespace rc::tools
