#include "runtime/eval/command_line.h"

#include "runtime/eval/builtins/builtin.h"
#include "runtime/eval/command.h"
#include "runtime/eval/reader.h"
#include "runtime/eval/startup.h"
#include "runtime/process/redirect.h"
#include "runtime/process/shell.h"

#include <fcntl.h>
#include <unistd.h>

namespace rc {

CommandLine::CommandLine(std::string_view program, List words)
    : program(program), flags(program.starts_with('-') ? "l" : ""), operands(std::move(words)) {
  while (error.empty() && firstOf(operands).size() > 1 && firstOf(operands).starts_with('-')) {
    std::string letters(firstOf(operands).substr(1));
    dropFront(operands, 1);
    if (letters == "-")
      break;
    Size c = letters.find('c');
    flags += letters.substr(0, c);
    if (Size bad = flags.find_first_not_of("bdeiIlpsvVx"); bad != std::string::npos) {
      error = "Illegal flag -" + flags.substr(bad, 1);
    } else if (c != std::string::npos && c + 1 < letters.size()) {
      command = letters.substr(c + 1);
    } else if (c != std::string::npos && operands.count == 0) {
      error = "Flag -c: too few arguments";
    } else if (c != std::string::npos) {
      command = firstOf(operands);
      dropFront(operands, 1);
    }
  }
  if (command)
    flags += 'c';
}

bool isInteractive(Shell& shell, const CommandLine& commandLine) {
  if (commandLine.has('I') || commandLine.has('i'))
    return !commandLine.has('I');
  if (commandLine.command || commandLine.operands.count > 0)
    return false;
  ChannelPtr input = shell.descriptors.get(0);
  return input && input->kind == Channel::Kind::Real &&
         shell.host.call(&rc_host::isatty, input->fd) > 0;
}

void readStartupFile(Shell& shell, std::string_view name) {
  std::string file = std::string(firstOf(shell.symbols["home"].value)).append("/").append(name);
  ChannelPtr channel;
  if (openChannel(shell, file.c_str(), O_RDONLY, channel) == 0)
    builtins::asDotFile(shell, file, {}, [&] { runChannel(shell, std::move(channel), file); });
  shell.setStatus("");
}

void readProfile(Shell& shell) {
  if (shell.flag('l'))
    readStartupFile(shell, "lib/profile");
}

void runScript(Shell& shell, Body script) {
  const bool checked = shell.flag('e');
  readProfile(shell);
  script();
  if (checked && !abi::rc_succeeded(&shell))
    exitShell(shell);
}

void runOperands(Shell& shell, CommandLine& commandLine, bool searchesPath) {
  List& operands = commandLine.operands;
  if (commandLine.command) {
    shell.place = {.file = shell.numberOfFile(commandLine.program)};
    shell.variables.assign(shell.symbols["cflag"], List(*commandLine.command));
    setArguments(shell, commandLine.program, std::move(operands));
    return runText(shell, *commandLine.command);
  }

  std::string file(operands.count > 0 ? firstOf(operands) : "/dev/stdin");
  dropFront(operands, 1);
  setArguments(shell, file, std::move(operands));
  if (const CompiledScript* script = findScript(shell, file))
    return runCompiled(shell, *script);
  shell.place = {.file = shell.numberOfFile(commandLine.program)};
  ChannelPtr channel;
  int failure = searchesPath ? builtins::openDotFile(shell, file, channel) : -ENOENT;
  if (failure)
    failure = openChannel(shell, file.c_str(), O_RDONLY, channel);
  if (failure)
    failSystem(shell, ".: can't open", failure, file);
  runChannel(shell, std::move(channel), file);
}

} // namespace rc
