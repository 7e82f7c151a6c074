#include "runtime/tools/search/sed_editor.h"

#include "runtime/text/text.h"

#include <utility>

namespace rc::tools::sed {

Editor::Editor(Invocation& call, const Script& script, Sources& sources, bool quiet)
    : call_(call), script_(script), lines_(call, sources, script.quits), outputs_(call),
      skipper_(script), quiet_(quiet), gnu_(isGnu(call)), hasLimits_(hasLimits(call)) {}

Outcome Editor::run() {
  if (const Outcome outcome = outputs_.open(script_); outcome != 0)
    return outcome;
  for (Next next = Next::Cycle; next != Next::Quit && (next == Next::Restart || startCycle());) {
    next = cycle();
    if (abandoned_ || lines_.mustDecline())
      return declined;
    if (next != Next::Restart && !appended_.empty())
      writeAppended();
    if (outputs_.failure() != 0)
      break;
  }
  if (lines_.mustDecline())
    return declined;
  outputs_.close();
  const int failure = lines_.finish();
  return outputs_.failure() != 0 ? outputs_.failure() : failure != 0 ? failure : code_;
}

bool Editor::startCycle() {
  if (const std::string_view idle = skipper_.skip(lines_, ranges_, call_); !idle.empty() && !quiet_)
    outputs_.write(idle);
  if (lines_.isDrained()) // The read may have to wait.
    outputs_.flush();
  const auto line = lines_.next();
  if (!line)
    return false;
  pattern_.borrow(line->text, line->hasNewline);
  pattern_.isTerminated = line->hasNewline || !gnu_;
  substituted_ = false;
  return true;
}

Editor::Next Editor::cycle() {
  const std::span commands = script_.commands;
  for (std::size_t index = 0; index < commands.size();) {
    const Command& command = commands[index];
    const bool selected =
        (command.first.kind == Address::Kind::None || selects(index)) != command.negated;
    index = !selected && command.name == '{' ? command.target : index + 1;
    if (const Next next = selected ? execute(command, index) : Next::Command; next != Next::Command)
      return next;
    if (abandoned_ || lines_.mustDecline())
      return Next::Quit;
  }
  printUnlessQuiet();
  return Next::Cycle;
}

bool Editor::matches(const Address& address) {
  return address.kind == Address::Kind::Line   ? lines_.number() == address.line
         : address.kind == Address::Kind::Last ? atLastLine()
                                               : address.regex->matches(pattern_.text(), call_);
}

/// A range's line numbers can be passed unseen, while `N` or a branch keeps lines from it.
bool Editor::selects(std::size_t index) {
  const Address& first = script_.commands[index].first;
  const Address& last = script_.commands[index].last;
  // Plan 9's starts no range at `$`, which shows when `D` comes round again.
  if (last.kind == Address::Kind::None || (!gnu_ && first.kind == Address::Kind::Last))
    return matches(first);
  ranges_.resize(script_.commands.size());
  Range& range = ranges_[index];
  const std::int64_t line = lines_.number();
  const bool endsByNumber = last.kind == Address::Kind::Line;
  wasInRange_ = range == Range::Open;
  if (wasInRange_) {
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

/// `index` is that of the command to run next.
Editor::Next Editor::execute(const Command& command, std::size_t& index) {
  switch (command.name) {
  case '=':
    outputs_.writeLine(Decimal(lines_.number()).text());
    break;
  case 'a':
  case 'r':
    appended_.push_back(&command);
    break;
  case 't':
    if (!std::exchange(substituted_, false))
      break;
    [[fallthrough]];
  case 'b':
    index = command.target;
    call_.poll();
    break;
  case 'c':
    // Its text stands for a whole range. GNU's writes it at the end, and Plan 9's at the start.
    if (command.last.kind == Address::Kind::None ||
        (gnu_ ? ranges_[index - 1] != Range::Open : !wasInRange_))
      outputs_.writeLine(command.text);
    [[fallthrough]];
  case 'd':
    return Next::Cycle;
  case 'D':
    if (!contains(pattern_.text(), '\n'))
      return Next::Cycle;
    pattern_.own().erase(0, pattern_.text().find('\n') + 1);
    call_.poll();
    return Next::Restart;
  case 'g':
    pattern_.copy(hold_);
    break;
  case 'G':
    join(pattern_, hold_.text(), 'G');
    pattern_.isTerminated = hold_.isTerminated;
    break;
  case 'h':
    hold_.copy(pattern_);
    break;
  case 'H':
    join(hold_, pattern_.text(), 'H');
    hold_.isTerminated = pattern_.isTerminated;
    break;
  case 'x':
    pattern_.own();
    std::swap(pattern_, hold_);
    break;
  case 'i':
    outputs_.writeLine(command.text);
    break;
  case 'n':
  case 'N':
    return readNext(command.name == 'N');
  case 'p':
    outputs_.print(pattern_);
    break;
  case 'P':
    printFirstLine();
    break;
  case 'q':
    printUnlessQuiet();
    outputs_.endLine();
    code_ = command.code;
    return Next::Quit;
  case 's':
    return substitute(command);
  case 'w':
    outputs_.writeTo(*command.file, pattern_);
    break;
  case 'y':
    for (char& c : pattern_.own())
      c = command.text[static_cast<unsigned char>(c)];
    break;
  default: // Braces and labels.
    break;
  }
  return Next::Command;
}

Editor::Next Editor::readNext(bool appends) {
  if (gnu_ && atLastLine()) {
    printUnlessQuiet();
    return Next::Quit;
  }
  if (!appends)
    printUnlessQuiet();
  writeAppended();
  if (!appends)
    pattern_.borrow("", false);
  pattern_.own();
  const auto line = lines_.next();
  if (!line)
    return Next::Quit;
  if (appends)
    join(pattern_, line->text, 'N');
  else
    pattern_.borrow(line->text, line->hasNewline);
  pattern_.isTerminated = line->hasNewline || !gnu_;
  substituted_ = false;
  return Next::Command;
}

bool Editor::atLastLine() {
  if (lines_.isDrained())
    pattern_.own();
  return lines_.atLast();
}

void Editor::writeAppended() {
  for (const Command* command : appended_) {
    if (outputs_.failure() != 0)
      break;
    if (command->name == 'a')
      outputs_.writeLine(command->text);
    else
      outputs_.copyFile(command->text);
  }
  appended_.clear();
}

} // namespace rc::tools::sed
