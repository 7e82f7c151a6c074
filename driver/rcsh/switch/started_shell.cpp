#include "driver/rcsh/switch/started_shell.h"

#include "driver/rcsh/switch/plain_reader.h"
#include "runtime/host/system.h"

#include <unistd.h>

namespace rc {
namespace {

using Event = Terminal::Event::Kind;
using Parting = StartedShell::Parting;
using protocol::Answer;

protocol::Resize sizeOf(const Terminal& terminal) {
  const WindowSize size = terminal.size();
  return {static_cast<protocol::Number>(size.rows), static_cast<protocol::Number>(size.columns)};
}

} // namespace

StartedShell::StartedShell(Shell& first, const Historian& historian, const LinkCommand& command,
                           std::string place)
    : place_(std::move(place)), historian_(historian), size_(sizeOf(terminal_)),
      far_(command, introduction(first), [this](auto& message) { return record(message); }),
      reader_(makeEditor(first, *this)) {
  if (reader_)
    historian_.load(*reader_);
  else
    reader_ = std::make_shared<PlainReader>(static_cast<Assistant&>(*this));
}

protocol::Start StartedShell::introduction(Shell& first) const {
  protocol::Start start{variable(first, "TERM"), "", hasTerminal_, size_};
  if (hasTerminal_)
    for (int key : protocol::specialKeys)
      start.specialKeys += static_cast<char>(terminal_.normalModes().c_cc[key]);
  return start;
}

std::string StartedShell::record(const protocol::Record& message) {
  if (!hasTerminal_)
    return {};
  // A remote shell may ask that nothing be kept, but may not name a file here.
  const bool chooses = place_.empty() || message.historyFile == "/dev/null";
  return historian_.record(message.command, chooses ? message.historyFile : historian_.path(),
                           reader_.get());
}

std::optional<Parting> StartedShell::awaitGreeting() {
  Link& link = far_.link();
  if (link.isGreeted())
    return std::nullopt;
  std::optional<Parting> parting;
  const Terminal::Hold hold(terminal_, Terminal::Use::Passing);
  const bool mayAsk = link.terminal() && !place_.empty();
  std::optional<Deadline> hint(std::in_place, 5000);
  while (!parting && !link.isGreeted() && !far_.end()) {
    const Event event =
        terminal_.wait({link.sources(), hint ? hint->millisecondsLeft() : -1}, mayAsk);
    if (event == Event::Signal || (event == Event::Interrupt && !mayAsk))
      parting = Parting::Signalled;
    else if (event == Event::Interrupt)
      link.terminal()->signal(SIGINT);
    else if (event == Event::Key && !terminal_.isLive())
      parting = Parting::HungUp;
    else if (event == Event::Key && terminal_.takeSwitchKey())
      parting = Parting::Switch;
    else if (event == Event::Key)
      link.terminal()->type(terminal_.takeKeys());
    far_.listen();
    show();
    // An unfinished line is a question, and then it is the person who is awaited.
    if (endsInLine_ || !mayAsk) {
      hint.reset();
    } else if (hint && hint->hasPassed()) {
      terminal_.write("rcsh: no answer yet; Ctrl-C gives up\r\n");
      hint.reset();
    }
  }
  if (std::exchange(endsInLine_, false))
    terminal_.write("\r\n");
  if (mayAsk && link.isGreeted() && link.terminal())
    terminal_.giveBack(link.terminal()->takeUnread());
  return far_.end() ? Parting::Ended : parting;
}

Parting StartedShell::connect() {
  std::optional parting = awaitGreeting();
  if (parting) {
    show();
    return *parting;
  }
  wasInterrupted = isLeaving_ = false;
  terminal_.write(display_.repaint());
  tellSize();
  far_.link().send(protocol::Connect{true});
  while (!parting)
    parting = far_.prompt ? edit() : pass();
  far_.link().send(protocol::Connect{false});
  return *parting;
}

std::optional<Parting> StartedShell::edit() {
  using Kind = Console::Input::Kind;
  const protocol::Prompt& prompt = *far_.prompt;
  if (hasTerminal_)
    terminal_.giveBack(std::exchange(far_.typeAhead, {}));
  reader_->answer(prompt.unfinished.empty() ? Console::Verdict::Done : Console::Verdict::Incomplete,
                  prompt.unfinished);
  Console::Input input = reader_->read(shownPrompt_ = prompt.text);
  endsInLine_ = false;
  // A background job may have changed the modes.
  if (hasTerminal_ && (isLeaving_ || (far_.prompt && input.kind == Kind::Signalled)))
    terminal_.write(display_.undo());
  if (isLeaving_)
    return Parting::Switch;
  if (hasTerminal_ && !terminal_.isLive())
    return Parting::HungUp;
  if (!far_.prompt)
    return std::nullopt;
  if (input.kind == Kind::Signalled)
    return Parting::Signalled;
  answer(input.kind == Kind::Text  ? Answer::Kind::Lines
         : input.kind == Kind::End ? Answer::Kind::End
                                   : Answer::Kind::Drop,
         std::move(input.text));
  return std::nullopt;
}

void StartedShell::answer(Answer::Kind kind, std::string text) {
  tellSize();
  far_.answer({kind, std::move(text), hasTerminal_ ? terminal_.takeKeys() : ""});
}

std::optional<Parting> StartedShell::pass() {
  const Terminal::Hold hold(terminal_, Terminal::Use::Passing);
  const std::optional parting = passUntilPrompt();
  // This cannot wait, since a signal may end the process as soon as the terminal is let go.
  if (parting && hasTerminal_) {
    const bool needsNewline = std::exchange(endsInLine_, false) && !display_.isFullScreen();
    terminal_.write(display_.undo() + (needsNewline ? "\r\n" : ""));
  }
  return parting;
}

std::optional<Parting> StartedShell::passUntilPrompt() {
  for (; tellSize(), show(), !far_.prompt; far_.listen()) {
    if (far_.end())
      return Parting::Ended;
    const Event event = terminal_.wait({far_.link().sources()}, hasTerminal_);
    if (event == Event::Signal)
      return Parting::Signalled;
    if (event == Event::Interrupt)
      far_.link().send(protocol::Stop{protocol::Stop::Kind::Interrupt});
    if (event != Event::Key)
      continue;
    if (!terminal_.isLive())
      return Parting::HungUp;
    if (!terminal_.takeSwitchKey()) {
      far_.type(terminal_.takeKeys());
    } else if (escapes()) {
      show();
      return Parting::Switch;
    }
  }
  return std::nullopt;
}

bool StartedShell::escapes() {
  far_.escape();
  return !far_.await(Deadline(2000), [&] { return far_.escaped.has_value(); }) ||
         !far_.escaped->wentToCommand;
}

void StartedShell::show() {
  const std::string output = far_.takeOutput();
  if (output.empty())
    return;
  display_.follow(output);
  endsInLine_ = !output.ends_with('\n');
  if (hasTerminal_)
    terminal_.write(output);
  else if (const int failure = terminal_.write(output, STDOUT_FILENO))
    far_.fail("can't write its output: " + errorText(failure));
}

void StartedShell::tellSize() {
  if (const protocol::Resize size = sizeOf(terminal_); size != size_)
    far_.link().send(size_ = size);
}

Completion StartedShell::complete(std::string_view command, std::string_view rest) {
  far_.complete(command, rest);
  return {.isPending = true};
}

void StartedShell::cancelCompletion() {
  far_.link().send(protocol::Stop{protocol::Stop::Kind::Interrupt});
}

/// The text editor runs over there, as a command would, and the next prompt brings the result.
std::optional<std::string> StartedShell::revise(std::string_view text) {
  answer(Answer::Kind::Revise, std::string(text));
  return std::nullopt;
}

Watch StartedShell::watch() const {
  return {far_.link().sources(), restOfLine_ ? restOfLine_->millisecondsLeft() : -1};
}

News StartedShell::takeNews() {
  tellSize();
  far_.listen();
  News news{.completion = std::exchange(far_.completion, std::nullopt)};
  const bool takesAll = restOfLine_ && restOfLine_->hasPassed();
  news.output = far_.takeOutput(takesAll ? std::string::npos : far_.output().rfind('\n') + 1);
  display_.follow(news.output);
  if (far_.output().empty())
    restOfLine_.reset();
  else if (!restOfLine_ || !news.output.empty())
    restOfLine_.emplace(50);

  if (std::optional<protocol::Prompt>& prompt = far_.prompt) {
    news.suggests = prompt->suggests;
    if (prompt->text != shownPrompt_)
      news.prompt = shownPrompt_ = prompt->text;
    if (std::exchange(prompt->isRevised, false))
      news.draft = prompt->draft;
  }
  return news;
}

} // namespace rc
