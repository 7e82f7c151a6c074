#include "driver/rcsh/session.h"

#include "driver/rcsh/completion/completion.h"
#include "driver/rcsh/prompt.h"
#include "driver/rcsh/settings.h"
#include "driver/rcsh/stuck_command.h"
#include "runtime/eval/startup.h"
#include "runtime/process/program.h"
#include "runtime/process/shell.h"
#include "runtime/value/words.h"

#include <fcntl.h>
#include <unistd.h>

namespace rc {

bool startSession(Shell& shell, CommandLine& commandLine) {
  stuck_command::watch(shell);
  // A mistake in a start-up file must not lock its owner out.
  attempt(shell, [&] { readProfile(shell); });
  attempt(shell, [&] { readStartupFile(shell, ".rcshrc"); });
  if (commandLine.command) {
    runOperands(shell, commandLine, /*searchesPath=*/false);
    return false;
  }

  shell.place = {.file = shell.numberOfFile(commandLine.program)};
  setArguments(shell, commandLine.program, {});
  if (commandLine.operands.count > 0)
    attempt(shell, [&] { runOperands(shell, commandLine, /*searchesPath=*/false); });
  shell.place = {.file = shell.numberOfFile(commandLine.program)};
  return shell.descriptors.get(0) != nullptr;
}

Session::Session(Shell& shell) : shell_(shell), place_(shell.place) {}

Console::Input Session::read(std::string_view given) {
  std::string prompt(given);
  if (!continuing_) {
    stuck_command::startAfresh();
    prompt = runPromptFunction(shell_).value_or(prompt);
  }
  // What is typed has no lines of its own, and must not take those of the last function to run.
  shell_.place = place_;
  if (std::string label = windowLabel(shell_); label != label_)
    complain(shell_, label_ = label);
  stuck_command::rest();
  Input input = ask(prompt);
  stuck_command::startAfresh();
  return input;
}

void Session::answer(Verdict verdict, std::string_view unfinished) {
  continuing_ = verdict == Verdict::Incomplete;
  unfinished_ = unfinished;
}

Completion Session::complete(std::string_view command, std::string_view rest) {
  stuck_command::startAfresh();
  Completion completion = completeWord(shell_, command, rest);
  stuck_command::rest();
  return completion;
}

std::optional<std::string> Session::revise(std::string_view text) {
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

bool Session::edit(const std::string& path) {
  std::string editor;
  for (const char* name : {"EDITOR", "VISUAL"})
    if (std::string value = variable(shell_, name); !value.empty())
      editor = value;
  // Other programs take these variables for commands of sh, with arguments and quotes.
  ListBuilder arguments;
  for (const std::string& argument : std::initializer_list<std::string>{
           "-c", "exec " + (editor.empty() ? "vi" : editor) + " \"$1\"", "rcsh", path})
    arguments.add(argument);
  stuck_command::startAfresh();
  Ending ending =
      std::get<Ending>(startProgram(shell_, "/bin/sh", arguments.finish(), Launch::AsChild));
  stuck_command::rest();
  shell_.signals.discardInterrupt();
  return ending.succeeded();
}

} // namespace rc
