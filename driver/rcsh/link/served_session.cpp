#include "driver/rcsh/link/served_session.h"

#include "driver/rcsh/link/wire.h"
#include "driver/rcsh/session.h"
#include "driver/rcsh/settings.h"
#include "driver/rcsh/terminal.h"
#include "runtime/process/shell.h"

namespace rc {
namespace {

using protocol::Answer;

class ServedSession final : public Session {
public:
  ServedSession(Shell& shell, int relay)
      : Session(shell), relay_(relay, relay), historian_(shell),
        suggests_(wantsSuggestions(shell)) {
    shell.signals.guardWrites();
  }

  void record(std::string_view command) override {
    send(protocol::Record{std::string(command), historian_.path()});
  }

private:
  Input ask(const std::string& prompt) override {
    for (;;) {
      terminal_.settle();
      send(protocol::Prompt{.answers = answers_,
                            .text = prompt,
                            .unfinished = unfinished_,
                            .suggests = suggests_,
                            .isRevised = revised_.has_value(),
                            .draft = revised_.value_or("")});
      revised_.reset();
      std::optional answer = awaitAnswer();
      if (!answer)
        return {Input::Kind::Signalled};
      ++answers_;
      switch (answer->kind) {
      case Answer::Kind::Lines:
        std::erase(answer->text, '\0');
        return {Input::Kind::Text, answer->text + (answer->text.ends_with('\n') ? "" : "\n")};
      case Answer::Kind::End:
        return {Input::Kind::End};
      case Answer::Kind::Drop:
        // `sigint` runs, as it does for Ctrl-C at any prompt.
        raise(SIGINT);
        return {Input::Kind::Interrupted};
      case Answer::Kind::Revise:
        // The result replaces the lines that the evaluator already has.
        if (revised_ = revise(answer->text); revised_ && !unfinished_.empty())
          return {Input::Kind::Interrupted};
      }
    }
  }

  /// Nothing if a signal comes first.
  std::optional<Answer> awaitAnswer() {
    for (;;) {
      // A Ctrl-C that follows an answer is for its command, so the answer is looked for second.
      const bool isSignalled = shell_.signals.anyPending();
      const bool isLinked = relay_.exchange();
      while (std::optional request = relay_.reader.take<protocol::Request>()) {
        if (auto* answer = std::get_if<Answer>(&*request))
          return std::move(*answer);
        auto& [id, command, rest] = std::get<protocol::Complete>(*request);
        std::erase(command, '\0');
        send(protocol::Completed{id, complete(command, rest)});
      }
      if (!isLinked)
        return Answer{Answer::Kind::End};
      if (isSignalled && !relay_.reader.isInsideMessage())
        return std::nullopt;
      if (!shell_.signals.anyPending())
        wait();
    }
  }

  void send(protocol::Report message) {
    relay_.send(encode(std::move(message)));
    while (relay_.unsent() > 0 && relay_.exchange())
      if (relay_.unsent() > 0)
        wait();
  }

  void wait() {
    std::vector<pollfd> sources = relay_.sources();
    shell_.host.await(&rc_host::poll, sources.data(), sources.size(), -1);
  }

  Terminal& terminal_ = Terminal::instance();
  Wire relay_;
  const Historian historian_;
  const bool suggests_;
  protocol::Number answers_ = 0;
  std::optional<std::string> revised_;
};

} // namespace

void runServedSession(Shell& shell, CommandLine& commandLine, Served served) {
  shell.variables.assign(shell.symbols["TERM"],
                         served.terminalType.empty() ? List() : List(served.terminalType.c_str()));
  if (!startSession(shell, commandLine))
    return;
  ServedSession session(shell, served.relay.get());
  interact(shell, session);
}

} // namespace rc
