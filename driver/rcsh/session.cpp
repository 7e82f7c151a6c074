#include "driver/rcsh/session.h"

#include "driver/rcsh/completion.h"
#include "driver/rcsh/history.h"
#include "driver/rcsh/prompt.h"
#include "runtime/eval/interactive.h"
#include "runtime/eval/startup.h"
#include "runtime/process/program.h"
#include "runtime/process/redirect.h"
#include "runtime/process/shell.h"
#include "runtime/value/words.h"

#ifdef RCC_HAS_EDITOR
#include "driver/rcsh/editor.h"
#endif

#include <fcntl.h>
#include <unistd.h>

namespace rc {
namespace {

std::string variable(Shell& shell, std::string_view name) {
  return joinText(shell.symbols[name].value);
}

std::optional<std::string> contentsOf(Shell& shell, const std::string& path) {
  ChannelPtr channel;
  std::string bytes;
  if (openChannel(shell, path.c_str(), O_RDONLY, channel) || readAll(shell, *channel, bytes))
    return std::nullopt;
  return bytes;
}

/// Stands between the evaluator and the console that the person uses.
class Session final : public Console, Assistant {
public:
  Session(Shell& shell, ChannelPtr input)
      : shell_(shell), plain_(shell, std::move(input), "/dev/stdin"),
        keepsHistory_(isatty(Terminal::input)) {
    shell.host.workingDirectory(startingDirectory_);
#ifdef RCC_HAS_EDITOR
    std::string type = variable(shell, "TERM");
    if (!keepsHistory_ || !isatty(Terminal::output) || type.empty() || type == "dumb" ||
        isPlan9Window(shell))
      return;
    std::string editrc = variable(shell, "EDITRC");
    if (editrc.empty())
      editrc = variable(shell, "home") + "/.editrc";
    auto editor = std::make_shared<Editor>(static_cast<Assistant&>(*this),
                                           contentsOf(shell, editrc).value_or(""),
                                           /*suggests=*/variable(shell, "NO_COLOR").empty());
    if (!editor->isWanted())
      return;
    for (const std::string& entry : history::load(historyPath()))
      editor->record(lastEntry_ = entry);
    editor_ = std::move(editor);
#endif
  }

  Input read(std::string_view given) override {
    std::string prompt(given);
    if (!continuing_)
      prompt = runPromptFunction(shell_).value_or(prompt);
    // What is typed has no lines of its own, and must not take those of the last function to run.
    shell_.place = place_;
    if (std::string label = windowLabel(shell_); label != label_)
      complain(shell_, label_ = label);
    return editor_ ? editor_->read(prompt) : plain_.read(withoutColours(prompt));
  }

  void record(std::string_view command) override {
    command = command.substr(0, command.find_last_not_of('\n') + 1);
    if (!keepsHistory_ || command.find_first_not_of(" \t\n") == std::string_view::npos ||
        command == lastEntry_)
      return;
    lastEntry_ = command;
    if (editor_)
      editor_->record(command);
    std::string path = historyPath();
    shell_.signals.guardWrites();
    int failure = history::append(path, command);
    if (failure && std::exchange(unwritable_, path) != path)
      complain(shell_, "rcsh: can't save history in " + path + ": " + errorText(failure) + "\n");
  }

  void answer(Verdict verdict, std::string_view unfinished) override {
    continuing_ = verdict == Verdict::Incomplete;
    if (editor_)
      editor_->answer(verdict, unfinished);
  }

private:
  Completion complete(std::string_view command, std::string_view rest) override {
    return completeWord(shell_, command, rest);
  }

  std::optional<std::string> revise(std::string_view text) override {
    std::string directory = variable(shell_, "TMPDIR");
    std::string path = (directory.empty() ? "/tmp" : directory) + "/rcsh-XXXXXX.rc";
    int fd = mkostemps(path.data(), 3, O_CLOEXEC);
    int failure = -errno;
    if (fd >= 0) {
      Channel file(OwnedFd(shell_.descriptors, fd));
      failure = writeAll(shell_, file, std::string(text) + '\n');
    }
    if (failure)
      complain(shell_, "rcsh: can't write " + path + ": " + errorText(failure) + "\n");
    std::optional revised = !failure && edit(path) ? contentsOf(shell_, path) : std::nullopt;
    if (fd >= 0)
      unlink(path.c_str());
    if (revised) {
      std::erase(*revised, '\0');
      revised->erase(revised->find_last_not_of('\n') + 1);
    }
    return revised;
  }

  bool edit(const std::string& path) {
    std::string editor;
    for (const char* name : {"EDITOR", "VISUAL"})
      if (std::string value = variable(shell_, name); !value.empty())
        editor = value;
    // Other programs take these variables for commands of sh, with arguments and quotes.
    ListBuilder arguments;
    for (const std::string& argument : std::initializer_list<std::string>{
             "-c", "exec " + (editor.empty() ? "vi" : editor) + " \"$1\"", "rcsh", path})
      arguments.add(argument);
    Ending ending =
        std::get<Ending>(startProgram(shell_, "/bin/sh", arguments.finish(), Launch::AsChild));
    shell_.signals.discardInterrupt();
    return ending.succeeded();
  }

  std::string historyPath() {
    if (std::string path = variable(shell_, "history"); !path.empty())
      return path.starts_with('/') ? path : startingDirectory_ + '/' + path;
    std::string state = variable(shell_, "XDG_STATE_HOME");
    if (!state.starts_with('/'))
      state = variable(shell_, "home") + "/.local/state";
    return state + "/rcsh/history";
  }

  Shell& shell_;
  PlainConsole plain_;
  std::shared_ptr<Console> editor_;
  const Place place_ = shell_.place;
  bool continuing_ = false;
  std::string label_;

  const bool keepsHistory_;
  std::string startingDirectory_;
  std::string lastEntry_;
  /// The history file that has been complained of.
  std::string unwritable_;
};

} // namespace

void runSession(Shell& shell, CommandLine& commandLine) {
  // A mistake in a start-up file must not lock its owner out.
  attempt(shell, [&] { readProfile(shell); });
  attempt(shell, [&] { readStartupFile(shell, ".rcshrc"); });
  if (commandLine.command)
    return runOperands(shell, commandLine, /*searchesPath=*/false);

  shell.place = {.file = shell.numberOfFile(commandLine.program)};
  setArguments(shell, commandLine.program, {});
  if (commandLine.operands.count > 0)
    attempt(shell, [&] { runOperands(shell, commandLine, /*searchesPath=*/false); });
  if (ChannelPtr input = shell.descriptors.get(0)) {
    shell.place = {.file = shell.numberOfFile(commandLine.program)};
    Session session(shell, std::move(input));
    interact(shell, session);
  }
}

} // namespace rc
