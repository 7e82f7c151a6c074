#include "driver/rcsh/attach.h"

#include "driver/rcsh/attach_visitor.h"
#include "driver/rcsh/completion/completion.h"
#include "driver/rcsh/settings.h"
#include "driver/rcsh/terminal.h"
#include "runtime/eval/startup.h"
#include "runtime/observe/attach/changes.h"
#include "runtime/process/shell.h"
#include "runtime/value/words.h"

#include <unistd.h>

#include <charconv>

namespace rc {
namespace {

/// Reads whole commands here, and has them run there.
class Visit final : Assistant {
public:
  Visit(Shell& shell, int pid, ChannelPtr input)
      : shell_(shell), pid_(std::to_string(pid)), visitor_(shell, pid),
        plain_(shell, std::move(input), "/dev/stdin") {}

  void run() {
    // Nobody is to type a command only to hear that there is nowhere to run it.
    visitor_.run("");
    if (!isTyped_)
      return converse();
    editor_ = makeEditor(shell_, *this);
    // An interrupt between two attempts must not end the shell.
    attempt(shell_, [&] {
      while (!attempt(shell_, [&] { converse(); }))
        console().answer(Console::Verdict::Failed, {});
    });
  }

private:
  Console& console() { return editor_ ? *editor_ : plain_; }

  /// Until the input ends, or `exit`.
  void converse() {
    Source source = Source::stream([this](bool continuing) { return readLines(continuing); });
    Parser parser(source);
    for (;;) {
      ast::Arena arena;
      const Line line = parser.parseLine(arena);
      if (line.outcome == Line::Outcome::End)
        return;
      const std::string_view command = source.text(line.range);
      console().answer(Console::Verdict::Done, {});
      if (command.find_first_not_of(" \t\n") == std::string_view::npos)
        continue;
      console().record(command.substr(0, command.find_last_not_of('\n') + 1));
      unfinished_.erase(0, command.size());
      if (!line.errors.empty()) {
        complain(shell_, "rc (attached): syntax error: " + line.errors.front().message + '\n');
        shell_.setStatus("syntax error");
        // As in any rc, what came with the mistake is dropped.
        return isTyped_ ? abandonCommand(shell_, shell_.status->value, false) : void();
      }
      if (!visitor_.run(command))
        return;
    }
  }

  std::string readLines(bool continuing) {
    using Kind = Console::Input::Kind;
    if (continuing)
      console().answer(Console::Verdict::Incomplete, unfinished_);
    else
      unfinished_.clear();
    for (;;) {
      Console::Input input = console().read(!isTyped_ ? "" : continuing ? "\t" : pid_ + "% ");
      if (input.kind == Kind::Text || input.kind == Kind::End) {
        unfinished_ += input.text;
        return std::move(input.text);
      }
      shell_.signals.discardInterrupt();
      if (input.kind == Kind::Interrupted)
        abandonCommand(shell_, shell_.status->value, false);
    }
  }

  /// This shell runs nothing, so it is free to take on the program's names and folder.
  Completion complete(std::string_view command, std::string_view rest) override {
    visit::Changes names = visitor_.describe();
    std::erase_if(names, [](const visit::Change& name) {
      return name.kind == visit::Change::Kind::Function &&
             (name.name.starts_with("sig") || name.name.starts_with("complete_"));
    });
    visit::takeIn(shell_, names);
    shell_.space.changeDirectory(visitor_.folder().c_str(), needProcess(shell_));
    return completeWord(shell_, command, rest);
  }

  std::optional<std::string> revise(std::string_view) override { return std::nullopt; }

  Shell& shell_;
  const std::string pid_;
  const bool isTyped_ = isatty(Terminal::input);
  Visitor visitor_;
  PlainConsole plain_;
  std::shared_ptr<Console> editor_;
  /// The lines so far of the next command.
  std::string unfinished_;
};

} // namespace

std::optional<AttachOptions> AttachOptions::from(const Value& words) {
  if (firstOf(words) != "--attach" ||
      (words.count != 2 && (words.count != 4 || textOf(words[2]) != "-c")))
    return std::nullopt;
  AttachOptions options;
  const std::string_view pid = textOf(words[1]);
  if (std::from_chars(pid.begin(), pid.end(), options.pid).ptr != pid.end() || options.pid <= 0)
    return std::nullopt;
  if (words.count == 4)
    options.command = textOf(words[3]);
  return options;
}

void attach(Shell& shell, const AttachOptions& options, char** envp) {
  // Flag p, since the handlers and `sigexit` of another shell are not this one's to run.
  startShell(shell, envp, "p", "rcsh");
  if (options.command)
    Visitor(shell, options.pid).run(*options.command);
  else if (ChannelPtr input = shell.descriptors.get(0))
    Visit(shell, options.pid, std::move(input)).run();
}

} // namespace rc
