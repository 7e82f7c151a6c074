#include "runtime/text/text.h"
#include "runtime/tools/search/sed_script.h"
#include "runtime/tools/search/sed_stream.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/table.h"

#include <utility>

namespace rc::tools {
namespace sed {
namespace {

/// Plan 9's sed cuts a longer space short, or worse.
constexpr std::size_t longestPlan9Space = 8000;

class Editor {
public:
  Editor(Invocation& call, const Script& script, Sources& sources, bool quiet)
      : call_(call), commands_(script.commands), stream_(call, sources), quiet_(quiet),
        gnu_(isGnu(call)), fragile_(!gnu_ && !call.standalone) {}

  Outcome run() {
    Next next = Next::Cycle;
    while (next != Next::Quit && (next == Next::Restart || readLine()))
      next = cycle();
    return stream_.finish(code_);
  }

private:
  enum class Next : std::uint8_t { Command, Cycle, Restart, Quit };
  enum class Range : std::uint8_t { Waiting, Open, Closed };

  bool readLine() {
    pattern_.text.clear();
    substituted_ = false;
    return stream_.read(pattern_);
  }

  Next cycle() {
    for (std::size_t index = 0; isSound() && index < commands_.size();) {
      const Command& command = commands_[index];
      const bool selected = selects(index++) != command.negated;
      if (!selected && command.name == '{')
        index = command.target;
      if (const Next next = selected ? execute(command, index) : Next::Command;
          next != Next::Command)
        return next;
    }
    if (stream_.isAbandoned())
      return Next::Quit;
    printUnlessQuiet();
    return Next::Cycle;
  }

  bool isSound() {
    if (fragile_ && std::max(pattern_.text.size(), hold_.text.size()) > longestPlan9Space)
      stream_.abandon();
    return !stream_.isAbandoned();
  }

  bool matches(const Address& address) {
    switch (address.kind) {
    case Address::Kind::Line:
      return stream_.lineNumber() == address.line;
    case Address::Kind::Last:
      return stream_.atLastLine();
    case Address::Kind::Match:
      return address.regex->matches(pattern_.text);
    default:
      return true;
    }
  }

  /// A range's line numbers can be passed unseen, while `N` or a branch keeps lines from it.
  bool selects(std::size_t index) {
    const Address& first = commands_[index].first;
    const Address& last = commands_[index].last;
    if (last.kind == Address::Kind::None)
      return matches(first);
    ranges_.resize(commands_.size());
    Range& range = ranges_[index];
    const std::int64_t line = stream_.lineNumber();
    const bool endsByNumber = last.kind == Address::Kind::Line;
    if (range == Range::Open) {
      if (endsByNumber ? line >= last.line : matches(last))
        range = Range::Closed;
      return !endsByNumber || line <= last.line;
    }
    const bool startsLate = gnu_ && first.kind == Address::Kind::Line && line > first.line;
    if (gnu_ && first.kind == Address::Kind::Line && range == Range::Closed)
      return false;
    if (!startsLate && !matches(first))
      return false;
    const bool endsAtOnce =
        gnu_ &&
        (endsByNumber ? line >= last.line : last.kind == Address::Kind::Last && matches(last));
    range = endsAtOnce ? Range::Closed : Range::Open;
    return !startsLate || !endsByNumber || line <= last.line;
  }

  Next execute(const Command& command, std::size_t& index) {
    std::string& text = pattern_.text;
    switch (command.name) {
    case '=':
      stream_.write(Decimal(stream_.lineNumber()).text(), true);
      break;
    case 't':
      if (!std::exchange(substituted_, false))
        break;
      [[fallthrough]];
    case 'b':
      index = command.target;
      call_.poll();
      break;
    case 'd':
      return Next::Cycle;
    case 'D':
      if (!contains(text, '\n'))
        return Next::Cycle;
      text.erase(0, text.find('\n') + 1);
      call_.poll();
      return Next::Restart;
    case 'g':
      pattern_ = hold_;
      break;
    case 'G':
      pattern_.append(hold_);
      break;
    case 'h':
      hold_ = pattern_;
      break;
    case 'H':
      hold_.append(pattern_);
      break;
    case 'x':
      std::swap(pattern_, hold_);
      break;
    case 'n':
    case 'N':
      return readNext(command.name == 'N');
    case 'p':
      print();
      break;
    case 'P':
      if (fragile_ && !isAscii(text))
        stream_.abandon(); // Plan 9's keeps one byte of each character.
      stream_.write(std::string_view(text).substr(0, text.find('\n')),
                    pattern_.terminated || contains(text, '\n'));
      break;
    case 'q':
      printUnlessQuiet();
      if (gnu_)
        stream_.endLine();
      code_ = command.code;
      return Next::Quit;
    case 's':
      substitute(command.substitution);
      break;
    case 'y':
      for (char& c : text)
        c = command.text[static_cast<unsigned char>(c)];
      break;
    default: // Braces and labels.
      break;
    }
    return Next::Command;
  }

  Next readNext(bool appends) {
    if (gnu_ && stream_.atLastLine()) {
      printUnlessQuiet();
      return Next::Quit;
    }
    if (appends) {
      pattern_.text += '\n';
    } else {
      printUnlessQuiet();
      pattern_.text.clear();
    }
    substituted_ = false;
    return stream_.read(pattern_) ? Next::Command : Next::Quit;
  }

  void substitute(const Substitution& substitution) {
    const std::string_view subject = pattern_.text;
    Matches matches(*substitution.regex, subject, substitution.usesGroups);
    for (std::int64_t count = 0; count < substitution.occurrence; ++count)
      if (!matches.next())
        return;
    scratch_.clear();
    const char* copied = subject.data();
    do {
      const std::string_view match = matches.group(0);
      scratch_.append(copied, match.data() - copied);
      copied = match.data() + match.size();
      for (const auto& [text, group] : substitution.replacement) {
        scratch_ += text;
        if (group < 0)
          continue;
        if (fragile_ && !matches.group(group).data())
          stream_.abandon(); // An error in Plan 9.
        scratch_ += matches.group(group);
      }
      if (fragile_ && scratch_.size() + (subject.end() - copied) > longestPlan9Space)
        return stream_.abandon();
    } while (substitution.global && matches.next(scratch_));
    scratch_ += subject.substr(copied - subject.data());
    pattern_.text.swap(scratch_);
    substituted_ = true;
    if (substitution.prints)
      print();
  }

  void print() { stream_.write(pattern_.text, pattern_.terminated); }
  void printUnlessQuiet() {
    if (!quiet_)
      print();
  }

  Invocation& call_;
  const std::vector<Command>& commands_;
  Stream stream_;
  Space pattern_;
  Space hold_;
  std::string scratch_;
  std::vector<Range> ranges_;
  int code_ = 0;
  bool quiet_;
  bool gnu_;
  /// Whether we are imitating a program that has limits.
  bool fragile_;
  bool substituted_ = false;
};

bool isExact(Invocation& call, const Script& script, Input& input) {
  const auto text = input.peek();
  if (!isGnu(call)) // Plan 9's drops NULs and mangles what it cannot decode.
    return text && !contains(*text, '\0') && isUtf8(*text, longestRune(call.dialect));
  if (!text && script.quits && &input == call.input() && isSeekable(input))
    return false; // We could not seek back.
  return matchesAsInC(call, script.traits, text);
}

} // namespace
} // namespace sed

Outcome streamEditor(Invocation& call) {
  Options options(call, isGnu(call) ? "Ee:nr" : "e:n");
  std::string joined;
  while (const char letter = options.next()) {
    // GNU's -E applies only to the scripts after it. Plan 9's -e wants a word of its own.
    if (letter == Options::unknown || (contains("Er", letter) && options.has('e')) ||
        (letter == 'e' &&
         (options.value().ends_with('\\') || (!isGnu(call) && options.isAttached()))))
      return declined;
    if (letter == 'e')
      joined.append(options.value()) += '\n';
  }
  Words names = options.operands();
  if (!options.has('e') && names.empty())
    return declined;
  const std::string_view text = options.has('e') ? joined : names[0];
  names = names.subspan(options.has('e') ? 0 : 1);
  const Syntax syntax = !isGnu(call)                           ? Syntax::Plan9Sed
                        : options.has('E') || options.has('r') ? Syntax::SedExtended
                                                               : Syntax::SedBasic;
  const auto script = sed::Script::cached(text, syntax);
  if (!script || (isGnu(call) && call.environment("POSIXLY_CORRECT")))
    return declined;
  Sources sources(call, "sed", names, Sources::noLimit);
  if (!sources.all([&](Input& input) { return sed::isExact(call, *script, input); }))
    return declined;
  return sed::Editor(call, *script, sources, options.has('n')).run();
}

} // namespace rc::tools
