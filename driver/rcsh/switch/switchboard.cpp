#include "driver/rcsh/switch/switchboard.h"

#include "driver/rcsh/glyphs.h"
#include "driver/rcsh/stuck_command.h"
#include "driver/rcsh/switch/plain_reader.h"
#include "driver/rcsh/system/trouble.h"
#include "runtime/process/shell.h"

#include <unistd.h>

namespace rc {

using Parting = StartedShell::Parting;

Switchboard::Switchboard(Shell& shell, Historian historian, LinkCommand local)
    : shell_(shell), historian_(std::move(historian)), local_(std::move(local)) {}

void Switchboard::open() {
  shell_.signals.guardWrites();
  shell_.signals.expectChildren();
  isOpen_ = true;
  marked_ = first;
  enter();
}

void Switchboard::enter() {
  connected_ = atSwitch;
  terminal_.write("switch (? for help)\n");
}

Switchboard::Outcome Switchboard::run() {
  stuck_command::rest();
  terminal_.keepsInterrupts = false;
  Step outcome;
  while (!outcome)
    outcome = step();
  terminal_.keepsInterrupts = true;
  isOpen_ = outcome != Outcome::ToFirstShell;
  hasQuit_ = outcome == Outcome::Quit;
  if (outcome == Outcome::KillFirstShell)
    remove(first);
  return *outcome;
}

bool Switchboard::needsProcess() const {
  return !hasQuit_ && terminal_.isLive() && !(hasFirstShell_ && shells_.empty());
}

void Switchboard::inheritProcess() {
  if (hasFirstShell_) {
    remove(first);
    say("shell 1 has ended");
    enter();
  }
  runAlone();
}

int Switchboard::runRemote(const std::string& command) {
  hasFirstShell_ = false;
  shell_.signals.expectChildren();
  try {
    shells_[first] = std::make_unique<StartedShell>(
        shell_, historian_, LinkCommand{"/bin/sh", {"sh", "-c", command}, local_.environment},
        "remote");
  } catch (const Trouble& trouble) {
    say("rcsh: " + trouble.message);
    return 1;
  }
  connected_ = first;
  runAlone();
  return exitCode_;
}

/// With no shell in this process, signals need no handlers: most just end it.
void Switchboard::runAlone() {
  shell_.signals.restore();
  shell_.signals.expectChildren();
  shell_.signals.guardWrites();
  // The keys are for the other shells, even in the moment between two uses of the terminal.
  if (terminal_.isLive())
    withstandKeys();
  while (run() != Outcome::Quit) {
  }
}

Switchboard::Step Switchboard::step() {
  if (connected_ != atSwitch)
    return visit(connected_);
  if (!terminal_.isLive())
    return Outcome::Quit;
  sweep();
  const std::optional line = ask("--> ", /*atEnd=*/exists(marked_) ? "c" : "q");
  if (!terminal_.isLive())
    return Outcome::Quit;
  return line ? obey(*line) : Outcome::Signalled;
}

std::optional<std::string> Switchboard::ask(std::string_view prompt, std::string_view atEnd) {
  using Kind = Console::Input::Kind;
  if (!reader_)
    reader_ = makeEditor(shell_, *this);
  if (!reader_)
    reader_ = std::make_shared<PlainReader>(static_cast<Assistant&>(*this));
  Console::Input input = reader_->read(prompt);
  if (input.kind == Kind::Signalled)
    return std::nullopt;
  return input.kind == Kind::End ? std::string(atEnd) : std::move(input.text);
}

Switchboard::Step Switchboard::visit(int number) {
  if (number == first && hasFirstShell_)
    return Outcome::ToFirstShell;
  const Parting parting = shells_.at(number)->connect();
  if (parting == Parting::Ended && shells_.size() == 1 && !hasFirstShell_) {
    // The last shell takes rcsh with it, as the only one would.
    const FarShell::End& end = *shells_.at(number)->far().end();
    if (end.isFailure) {
      say("rcsh: the shell " + end.description);
      terminal_.dropInput();
    }
    exitCode_ = number == first ? end.code : exitCode_;
    return Outcome::Quit;
  }
  const Step outcome = follow(number, parting);
  if (!outcome)
    enter();
  return outcome;
}

Switchboard::Step Switchboard::follow(int number, Parting parting) {
  if (parting == Parting::Signalled)
    return Outcome::Signalled;
  if (parting == Parting::HungUp)
    return Outcome::Quit;
  if (parting == Parting::Ended) {
    // What was typed for a shell that has failed must not go to another.
    if (shells_.at(number)->far().end()->isFailure)
      terminal_.dropInput();
    announceEnd(number);
    remove(number);
  }
  return std::nullopt;
}

Switchboard::Step Switchboard::start(const LinkCommand& command, std::string place) {
  const int number = lastNumber_ + 1;
  try {
    auto shell = std::make_unique<StartedShell>(shell_, historian_, command, std::move(place));
    shells_[number] = std::move(shell);
  } catch (const Trouble& trouble) {
    terminal_.dropInput();
    say(trouble.message);
    return std::nullopt;
  }
  const std::optional parting = shells_[number]->awaitGreeting();
  if (parting != Parting::Ended) {
    marked_ = lastNumber_ = number;
    say("shell " + std::to_string(number) + (parting ? " is still starting" : " has started"));
  }
  return parting ? follow(number, *parting) : std::nullopt;
}

void Switchboard::sweep() {
  std::vector<int> gone;
  for (auto& [number, shell] : shells_) {
    FarShell& far = shell->far();
    if (far.await(Deadline(0), [&] { return far.end().has_value(); })) {
      const bool isSilent = far.output().empty();
      announceEnd(number, isSilent ? "" : "; c " + std::to_string(number) + " shows its output");
      if (isSilent)
        gone.push_back(number);
    }
  }
  for (int number : gone)
    remove(number);
}

void Switchboard::announceEnd(int number, std::string_view more) {
  const FarShell::End& end = *shells_.at(number)->far().end();
  exitCode_ = number == first ? end.code : exitCode_;
  if (announced_.insert(number).second)
    say(("shell " + std::to_string(number) + " " + end.description).append(more));
}

void Switchboard::remove(int number) {
  hasFirstShell_ &= number != first;
  shells_.erase(number);
  announced_.erase(number);
  if (marked_ == number)
    marked_ = hasFirstShell_ || shells_.empty() ? first : shells_.begin()->first;
}

bool Switchboard::exists(int number) const {
  return shells_.contains(number) || (number == first && hasFirstShell_);
}

void Switchboard::say(const std::string& line) { terminal_.write(glyphsOf(line).bytes + "\n"); }

void Switchboard::queryAll() {
  for (auto& [number, shell] : shells_)
    shell->far().query();
  const Deadline deadline(2000);
  for (auto& [number, shell] : shells_)
    if (FarShell& far = shell->far(); far.link().isGreeted())
      far.await(deadline, [&] { return far.state.has_value(); });
}

Heads Switchboard::firstShellsChildren() const {
  return [this, self = getpid()](const Process& process) {
    auto isLink = [&](auto& entry) { return entry.second->far().link().pid() == process.pid; };
    return hasFirstShell_ && process.parent == self && std::ranges::none_of(shells_, isLink);
  };
}

} // namespace rc
