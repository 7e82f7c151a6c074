#include "runtime/interactive.h"

#include "runtime/reader.h"
#include "runtime/shell.h"

namespace rc {
namespace {

class PlainConsole final : public Console {
public:
  PlainConsole(Shell& shell, ChannelPtr input, std::string_view name)
      : shell_(shell), lines_(shell, std::move(input), name) {}

  Input read(std::string_view prompt) override {
    complain(shell_, prompt);
    std::string line = lines_.nextLine();
    return {line.empty() ? Input::Kind::End : Input::Kind::Text, std::move(line)};
  }

private:
  Shell& shell_;
  LineReader lines_;
};

/// Is where errors and interrupts go back to, for as long as it lives.
class Recovery {
public:
  explicit Recovery(Shell& shell)
      : checkpoint(shell), shell_(shell), outer_(std::exchange(shell.recovery, &checkpoint)) {
    shell.signals.update();
  }
  Recovery(const Recovery&) = delete;
  ~Recovery() {
    shell_.recovery = outer_;
    shell_.signals.update();
  }

  Checkpoint checkpoint;

private:
  Shell& shell_;
  const Checkpoint* outer_;
};

} // namespace

void interact(Shell& shell, Console& console) {
  Recovery recovery(shell);
  bool ended = false;
  auto nextLines = [&](bool continuing) {
    if (continuing)
      console.answer(Console::Verdict::Incomplete);
    const Value& prompts = shell.symbols["prompt"].value;
    shell.signals.discardInterrupt();
    Console::Input input =
        console.read(prompts.count > continuing ? textOf(prompts[continuing]) : "");
    if (input.kind == Console::Input::Kind::Interrupted)
      abandonCommand(shell, shell.status->value, false);
    ended = input.kind == Console::Input::Kind::End;
    return std::move(input.text);
  };

  while (!ended) {
    // After an error or an interrupt, what is left of the input is dropped.
    Source source = Source::stream(nextLines);
    Reader reader(shell, source, std::nullopt);
    List arguments;
    try {
      for (Line::Outcome outcome{}; outcome != Line::Outcome::End;) {
        arguments = shell.star.value;
        guardMemory(shell, [&] { outcome = reader.runLine(); });
        console.answer(outcome == Line::Outcome::Parsed ? Console::Verdict::Done
                                                        : Console::Verdict::Failed);
      }
    } catch (AbandonCommand& abandoned) {
      recovery.checkpoint.restore(shell);
      store(shell.star.value, std::move(arguments));
      shell.setStatus(std::move(abandoned.status));
      if (abandoned.interrupted)
        complain(shell, "\n");
      console.answer(Console::Verdict::Failed);
    }
  }
}

void interactPlainly(Shell& shell, ChannelPtr input, std::string_view name) {
  PlainConsole console(shell, std::move(input), name);
  interact(shell, console);
}

} // namespace rc
