#include "runtime/interactive.h"

#include "runtime/shell.h"

namespace rc {
namespace {

using Kind = Console::Input::Kind;
using Verdict = Console::Verdict;

/// Is where errors and interrupts go back to, for as long as it lives.
class Recovery {
public:
  explicit Recovery(Shell& shell)
      : checkpoint(shell), shell_(shell), outer_(std::exchange(shell.recovery, &checkpoint)) {
    if (!outer_)
      shell.signals.update();
  }
  Recovery(const Recovery&) = delete;
  ~Recovery() {
    shell_.recovery = outer_;
    if (!outer_)
      shell_.signals.update();
  }

  Checkpoint checkpoint;

private:
  Shell& shell_;
  const Checkpoint* outer_;
};

/// Empty at the end of the input.
std::string askForLines(Shell& shell, Console& console, bool continuing) {
  if (continuing)
    console.answer(Verdict::Incomplete);
  for (;;) {
    const Value& prompts = shell.symbols["prompt"].value;
    std::string prompt(prompts.count > continuing ? textOf(prompts[continuing]) : "");
    shell.signals.discardInterrupt();
    Console::Input input = console.read(prompt);
    if (input.kind == Kind::Text || input.kind == Kind::End)
      return std::move(input.text);
    shell.signals.discardInterrupt();
    abi::rc_poll(&shell, false);
    if (input.kind == Kind::Interrupted)
      abandonCommand(shell, shell.status->value, false);
  }
}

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
  for (bool ended = false; !ended;) {
    // After an error or an interrupt, what is left of the input is dropped.
    Source source =
        Source::stream([&](bool continuing) { return askForLines(shell, console, continuing); });
    Reader reader(shell, source, std::nullopt);
    auto record = [&](std::string_view command) { console.record(command); };
    for (bool survived = true; survived && !ended;) {
      auto outcome = Line::Outcome::Failed;
      survived = attempt(shell, [&] { outcome = reader.runLine(record); });
      ended = outcome == Line::Outcome::End;
      if (!ended)
        console.answer(outcome == Line::Outcome::Parsed ? Verdict::Done : Verdict::Failed);
    }
  }
}

void interactPlainly(Shell& shell, ChannelPtr input, std::string_view name) {
  PlainConsole console(shell, std::move(input), name);
  interact(shell, console);
}

} // namespace rc
