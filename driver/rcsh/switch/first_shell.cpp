#include "driver/rcsh/switch/first_shell.h"

#include "driver/rcsh/oversight.h"
#include "driver/rcsh/prompt.h"
#include "driver/rcsh/session.h"
#include "driver/rcsh/switch/plain_reader.h"
#include "driver/rcsh/switch/switchboard.h"
#include "runtime/process/shell.h"

#include <unistd.h>

namespace rc {
namespace {

class FirstSession final : public Session {
public:
  FirstSession(Shell& shell, LinkCommand another)
      : Session(shell), plain_(shell, shell.descriptors.get(0), "/dev/stdin"),
        editor_(makeEditor(shell, *this)), historian_(shell), another_(std::move(another)) {
    if (editor_)
      historian_.load(*editor_);
  }

  Input read(std::string_view given) override {
    if (switch_ && switch_->isOpen() && !returnsFromSwitch())
      return {Input::Kind::Signalled};
    return Session::read(given);
  }

  void record(std::string_view command) override {
    if (isTyped_)
      complain(shell_, historian_.record(command, historian_.path(), editor_.get()));
  }

  void answer(Verdict verdict, std::string_view unfinished) override {
    Session::answer(verdict, unfinished);
    if (editor_)
      editor_->answer(verdict, unfinished);
  }

private:
  Input ask(const std::string& prompt) override {
    Input input = editor_ ? editor_->read(prompt) : plain_.read(withoutColours(prompt));
    if (!std::exchange(wantsSwitch_, false) && (editor_ || !isTyped_ || input.text != switchLine))
      return input;
    if (!switch_) {
      // It may outlive this session, and then ends with the process.
      switch_ = new Switchboard(shell_, historian_, another_);
      leaveProcessTo(*switch_);
    }
    switch_->open();
    return {Input::Kind::Signalled};
  }

  bool returnsFromSwitch() {
    using Outcome = Switchboard::Outcome;
    const Outcome outcome = switch_->run();
    if (outcome == Outcome::KillFirstShell)
      endProcess(shell_, {});
    if (outcome == Outcome::Quit) {
      // A signal that was left waiting would cut `sigexit` short.
      shell_.signals.discardInterrupt();
      shell_.signals.actOnAll();
      shell_.setStatus("");
      exitShell(shell_);
    }
    return outcome == Outcome::ToFirstShell;
  }

  void openSwitch() override { wantsSwitch_ = true; }
  bool wantsLine() const override { return !wantsSwitch_; }

  const bool isTyped_ = Terminal::instance().isLive();
  PlainConsole plain_;
  std::shared_ptr<Console> editor_;
  Historian historian_;
  const LinkCommand another_;
  Switchboard* switch_ = nullptr;
  bool wantsSwitch_ = false;
};

} // namespace

void runFirstShell(Shell& shell, CommandLine& commandLine, LinkCommand another) {
  if (!startSession(shell, commandLine))
    return;
  FirstSession session(shell, std::move(another));
  interact(shell, session);
}

void runRemoteShell(Shell& shell, const std::string& command, LinkCommand another) {
  Switchboard board(shell, Historian(shell), std::move(another));
  _exit(board.runRemote(command));
}

} // namespace rc
