// GNU: grep [-E|-F] [-Hchilnoqsvwx] [-e pattern]... [pattern] [file...]
// Plan 9: grep [-chilnqsv] [-e pattern]... [pattern] [file...]
#include "runtime/text/text.h"
#include "runtime/tools/search/encoding.h"
#include "runtime/tools/search/grep_search.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

#include <cerrno>

namespace rc::tools {
namespace search {
namespace {

using FailedClose = Invocation::FailedClose;
using Shows = Request::Shows;

/// GNU's first read takes at least this much. Where the later ones end depends on its allocator,
/// and decides which lines it prints before it meets a NUL, and what it leaves unread.
constexpr std::size_t surelyBuffered = 32 * 1024;
/// To look for a NUL in a bigger file first would cost more than starting the real program.
constexpr off_t mostLookedOver = 4 << 20;

bool holdsNul(Input& input) {
  LineBuffer buffer(input, LineBuffer::usualRead, true);
  while (!buffer.sawNul() && !buffer.lines().empty())
    buffer.drop(buffer.lines().size());
  return buffer.sawNul();
}

class Grep {
public:
  Grep(Invocation& call, const Options& options, Words names)
      : call_(call), options_(options), sources_(call, "grep", names, Sources::noLimit),
        gnu_(isGnu(call)), quiet_(options.has('q') || (!gnu_ && options.has('s'))),
        request_{.inverts = options.has('v'),
                 .numbersLines = options.has('n'),
                 .namesFiles = options.has('H') || (names.size() > 1 && !options.has('h')),
                 .hidesErrors = gnu_ && options.has('s')} {
    if (call.describe(1, output_) != 0)
      output_ = {};
    if (gnu_ && quiet_ && !call.release.since(3, 12))
      call.failedClose = FailedClose::Succeeds;
    discards_ = gnu_ && S_ISCHR(output_.st_mode) && output_.st_rdev == nullDevice;
    request_.shows = quiet_ || discards_ ? Shows::Nothing
                     : options.has('l')  ? Shows::Name
                     : options.has('c')  ? Shows::Count
                     : options.has('o')  ? Shows::Matches
                                         : Shows::Lines;
  }

  Outcome run(std::string_view patterns, regex::Options reading) {
    auto regex = regex::Regex::cached(patterns, reading);
    if (!regex || (regex->traits().isDisputed && !call_.standalone) ||
        (!gnu_ && quiet_ + options_.has('l') + options_.has('c') > 1))
      return declined;
    regex::Traits traits = regex->traits();
    traits.needsValidText |= request_.shows == Shows::Matches && traits.hasWildcard;
    EncodingChoice choice(call_, traits);
    for (std::size_t index = 0; index < sources_.size(); ++index)
      if (gnu_ && !call_.standalone && sources_.isStandardInput(index) && !namesInputInEnglish())
        return declined;
    if (!sources_.all([&](Input& input) { return !gnu_ || isExact(input, choice); }) ||
        (gnu_ && request_.printsText() && !call_.standalone && mightMeetLateNul()))
      return declined;
    if (choice.encoding() != regex::Encoding::Bytes) {
      reading.encoding = choice.encoding();
      regex = regex::Regex::cached(patterns, reading);
    }
    return regex ? searchAll(*regex) : declined;
  }

private:
  bool namesInputInEnglish() {
    return (!request_.namesFiles && request_.shows != Shows::Name) || speaksEnglish(call_);
  }

  bool isExact(Input& input, EncodingChoice& choice) {
    const auto text = input.peek();
    const bool stopsEarly = quiet_ || (request_.shows == Shows::Name);
    // Where we would read on to the end of a file, the real one may seek there.
    if (&input == call_.input() && (text ? stopsEarly && text->size() > surelyBuffered
                                         : (stopsEarly || discards_) && isSeekable(input)))
      return false;
    if (!choice.admits(text))
      return false;
    if (!request_.printsText())
      return true;
    const std::size_t nul = text ? text->find('\0') : regex::nowhere;
    if (nul != regex::nowhere && (nul >= surelyBuffered || !speaksEnglish(call_)))
      return false;
    const Locale locale = text && isAscii(*text) ? Locale::C : localeOf(call_, "LC_CTYPE");
    if (locale == Locale::C || (locale != Locale::Other && text && isUtf8(*text)))
      return true;
    request_.wantsUtf8 = true;
    return surelyUsesUtf8(call_) && speaksEnglish(call_);
  }

  /// Whether some file that is too big to peek at holds a NUL, or cannot be looked over for one.
  bool mightMeetLateNul() {
    for (std::size_t index = 0; index < sources_.size(); ++index) {
      Input* input = sources_.open(index);
      struct stat status;
      if (!input || input->peek() || input->describe(status) != 0 || !S_ISREG(status.st_mode) ||
          status.st_size == 0)
        continue;
      std::unique_ptr<Input> again;
      if (sources_.isStandardInput(index) || status.st_size > mostLookedOver ||
          call_.files().open(cString(sources_.name(index)), again) != 0 || holdsNul(*again))
        return true;
    }
    return false;
  }

  Outcome searchAll(const regex::Regex& regex) {
    const bool hidesErrors = request_.hidesErrors;
    bool selected = false;
    bool failed = false;
    for (std::size_t index = 0; index < sources_.size(); ++index) {
      Input* input = sources_.open(index);
      if (input && wouldFeedItself(*input)) {
        if (!hidesErrors)
          complain(call_, {"grep: ", nameOf(index), ": input file is also the output"});
        failed = true;
        continue;
      }
      const long readError = input ? searchOne(regex, *input, index, selected) : 0;
      if (gnu_ && quiet_ && selected)
        return 0;
      if (input && readError == 0)
        continue;
      failed = true;
      if (hidesErrors ? !call_.standalone && call_.mayDecline() && !isMissing(index)
                      : !sources_.report(readError))
        return declined;
    }
    // It closes standard error too, and learns only then that a message was lost.
    if (struct stat errors; failed && !hidesErrors && call_.failedClose == FailedClose::Succeeds &&
                            call_.describe(2, errors) == -EBADF)
      return 0;
    return gnu_ && failed ? 2 : selected ? 0 : 1;
  }

  /// Gives a negated `errno` value or 0.
  long searchOne(const regex::Regex& regex, Input& input, std::size_t index, bool& selected) {
    if (struct stat status; gnu_ && call_.standalone && input.describe(status) == -EBADF)
      return -EBADF; // It gives no count then.
    LineBuffer buffer(input, LineBuffer::usualRead, gnu_);
    selected |= Search(call_, request_, regex, buffer, nameOf(index)).run();
    // Only GNU's -q and -l cut a writer off.
    const bool readsOn =
        gnu_ ? sources_.isStandardInput(index) && !quiet_ && request_.shows != Shows::Name
             : sources_.isStandardInput(index) || !isSeekable(input);
    if (readsOn)
      buffer.drain();
    if (sources_.isStandardInput(index))
      buffer.finish(LineBuffer::usualRead);
    return buffer.error();
  }

  bool wouldFeedItself(Input& input) {
    struct stat status;
    return gnu_ && request_.printsText() && S_ISREG(output_.st_mode) &&
           input.describe(status) == 0 && status.st_dev == output_.st_dev &&
           status.st_ino == output_.st_ino;
  }

  bool isMissing(std::size_t index) {
    return !sources_.isStandardInput(index) &&
           call_.files().access(cString(sources_.name(index)), 0) == -ENOENT;
  }

  std::string_view nameOf(std::size_t index) const {
    return !sources_.isStandardInput(index) ? sources_.name(index)
           : gnu_                           ? "(standard input)"
                                            : "stdin";
  }

  Invocation& call_;
  const Options& options_;
  Sources sources_;
  bool gnu_;
  bool quiet_;
  Request request_;
  struct stat output_;
  /// GNU's sees that its output is /dev/null, and then says nothing of binary files.
  bool discards_;
};

} // namespace
} // namespace search

Outcome grep(Invocation& call) {
  using regex::Syntax;
  const bool gnu = isGnu(call);
  Options options(call, gnu ? "EFHce:hilnoqsvwx" : "ce:hilnqsv");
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
    return fail(call, gnu ? 2 : 1, {"usage: grep [option ...] pattern [file ...]"});
  } else {
    patterns = names[0];
    names = names.subspan(1);
  }
  // GNU's does not read at all if no line can be selected.
  const bool selectsNothing =
      patterns.find_first_not_of('\n') == patterns.npos && options.has('v') && !options.has('x');
  if ((options.has('E') && options.has('F')) || (options.has('H') && options.has('h')) ||
      selectsNothing)
    return declined;
  const regex::Options reading{.syntax = !gnu               ? Syntax::Plan9Grep
                                         : options.has('F') ? Syntax::Fixed
                                         : options.has('E') ? Syntax::GrepExtended
                                                            : Syntax::GrepBasic,
                               // The real one's wildcards know no character of four bytes.
                               .encoding = gnu               ? regex::Encoding::Bytes
                                           : call.standalone ? regex::Encoding::Utf8
                                                             : regex::Encoding::ShortUtf8,
                               .ignoreCase = options.has('i'),
                               .wholeWords = options.has('w'),
                               .wholeLines = options.has('x')};
  return search::Grep(call, options, names).run(patterns, reading);
}

} // namespace rc::tools
