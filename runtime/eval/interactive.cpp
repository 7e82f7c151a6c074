#include "runtime/eval/interactive.h"

#include "runtime/process/shell.h"

namespace rc {
namespace {

using Kind = Console::Input::Kind;
using Verdict = Console::Verdict;

/// Is where errors and interrupts go back to, for as long as it lives.
class Recovery {
public:
  explicit Recovery(Shell& shell)
      : checkpoint(shell), shell_(shell),
        outer_(std::exchange(shell.lineage.recovery, &checkpoint)) {
    if (!outer_)
      shell.signals.update();
  }
  Recovery(const Recovery&) = delete;
  ~Recovery() {
    shell_.lineage.recovery = outer_;
    if (!outer_)
      shell_.signals.update();
  }

  Checkpoint checkpoint;

private:
  Shell& shell_;
  const Checkpoint* outer_;
};

/// Lasts until an error or an interrupt, which so drops what is left of the input.
class Conversation {
public:
  Conversation(Shell& shell, Console& console) : shell_(shell), console_(console) {}
  Conversation(const Conversation&) = delete;

  /// Returns false at the end of the input.
  bool run() {
    for (Line::Outcome outcome{}; outcome != Line::Outcome::Failed;) {
      auto onRead = [&](std::string_view command) {
        if (!std::exchange(recorded_, true))
          console_.record(unparsed_);
        unparsed_.erase(0, command.size());
      };
      if (!attempt(shell_, [&] { outcome = reader_.runLine(onRead); }))
        outcome = Line::Outcome::Failed;
      if (outcome == Line::Outcome::End)
        return false;
      console_.answer(outcome == Line::Outcome::Parsed ? Verdict::Done : Verdict::Failed, {});
    }
    return true;
  }

private:
  /// Empty at the end of the input.
  std::string askForLines(bool continuing) {
    if (continuing)
      console_.answer(Verdict::Incomplete, unparsed_);
    else
      unparsed_.clear();
    for (;;) {
      const Value& prompts = shell_.symbols["prompt"].value;
      std::string prompt(prompts.count > continuing ? textOf(prompts[continuing]) : "");
      shell_.signals.discardInterrupt();
      Console::Input input = console_.read(prompt);
      if (input.kind == Kind::Text || input.kind == Kind::End) {
        unparsed_ += input.text;
        recorded_ = false;
        return std::move(input.text);
      }
      shell_.signals.discardInterrupt();
      abi::rc_poll(&shell_, false);
      if (input.kind == Kind::Interrupted)
        abandonCommand(shell_, shell_.status->value, false);
    }
  }

  Shell& shell_;
  Console& console_;
  Source source_ = Source::stream([this](bool continuing) { return askForLines(continuing); });
  Reader reader_{shell_, source_, std::nullopt};
  std::string unparsed_;
  bool recorded_ = true;
};

} // namespace

Console::Input PlainConsole::read(std::string_view prompt) {
  complain(shell_, prompt);
  std::string line = lines_.nextLine();
  return {line.empty() ? Kind::End : Kind::Text, std::move(line)};
}

bool attempt(Shell& shell, Body body) {
  Recovery recovery(shell);
  try {
    guardMemory(shell, body);
    return true;
  } catch (AbandonCommand& abandoned) {
    recovery.checkpoint.restore(shell);
    shell.setStatus(std::move(abandoned.status));
    if (abandoned.interrupted)
      complain(shell, "\n");
    return false;
  }
}

void interact(Shell& shell, Console& console) {
  // An interrupt between two attempts must not end the shell.
  Recovery throughout(shell);
  while (Conversation(shell, console).run()) {
  }
}

void interactPlainly(Shell& shell, ChannelPtr input, std::string_view name) {
  PlainConsole console(shell, std::move(input), name);
  interact(shell, console);
}

} // namespace rc
