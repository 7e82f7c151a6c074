// rcsh: the runtime and its evaluator as a drop-in for rc.
#include "driver/rcsh/attach.h"
#include "driver/rcsh/link/served_session.h"
#include "driver/rcsh/oversight.h"
#include "driver/rcsh/switch/first_shell.h"
#include "runtime/eval/builtins/builtin.h"
#include "runtime/eval/command_line.h"
#include "runtime/eval/plan9_system.h"
#include "runtime/eval/startup.h"
#include "runtime/observe/observe.h"
#include "runtime/process/shell.h"
#include "runtime/tools/mode.h"

namespace rc {
namespace {

constexpr std::string_view usage =
    "Usage: rcsh [--tools=auto|none|gnu|plan9|9base] [--system=linux|plan9] [--no-elide-forks]\n"
    "            [--backtrace] [--profile[=file]] [--profile-stacks=file]\n"
    "            [-bdeiIlpsvVx] [-c command] [file [arg ...]]\n"
    "       rcsh --attach pid [-c command]\n"
    "       rcsh [options] --remote command | --serve\n";

[[noreturn]] void refuse(Shell& shell, const std::string& mistake) {
  complain(shell, mistake + "\n" + std::string(usage));
  endProcess(shell, {2});
}

[[noreturn]] void answer(Shell& shell, std::string_view text) {
  endProcess(shell, {builtins::print(shell, "rcsh", text) ? 0 : 1});
}

struct LongOptions {
  /// Those that choose how commands run, and so pass to the shells that the switch starts.
  std::vector<std::string> inherited;
  std::optional<std::string> remote;
  bool serves = false;
};

/// Drops an option, and leaves its value in its place.
std::string takeValue(List& words) {
  dropFront(words, 1);
  return std::string(firstOf(words));
}

/// Removes the long options, which rc does not have, from the front of `words`.
LongOptions takeLongOptions(Shell& shell, List& words) {
  LongOptions options;
  constexpr std::string_view toolModes[] = {"--tools=auto", "--tools=none", "--tools=gnu",
                                            "--tools=plan9", "--tools=9base"};
  std::optional<ToolMode> tools;
  bool isPlan9 = false;
  bool backtrace = false;
  std::string profile;
  std::string stacks;
  for (; firstOf(words).starts_with("--") && firstOf(words) != "--"; dropFront(words, 1)) {
    std::string_view option = firstOf(words);
    if (!option.starts_with("--profile") && option != "--remote")
      options.inherited.emplace_back(option);
    if (const auto* mode = std::find(toolModes, std::end(toolModes), option);
        mode != std::end(toolModes))
      tools = static_cast<ToolMode>(mode - toolModes);
    else if (option == "--system=plan9" || option == "--system=linux")
      isPlan9 = option.ends_with("plan9");
    else if (option == "--no-elide-forks")
      shell.elidesForks = false;
    else if (option == "--backtrace")
      backtrace = true;
    else if (option == "--profile")
      profile = toStandardError;
    else if (option == "--profile=" || option == "--profile-stacks=")
      refuse(shell, std::string(option) + " needs a value");
    else if (option.starts_with("--profile="))
      profile = option.substr(option.find('=') + 1);
    else if (option.starts_with("--profile-stacks="))
      stacks = option.substr(option.find('=') + 1);
    else if (option.starts_with("--attach"))
      refuse(shell, "--attach takes a process id, and no other option but -c command");
    else if (option == "--serve")
      options.serves = true;
    else if (option == "--remote" && words.count < 2)
      refuse(shell, "--remote needs a command");
    else if (option == "--remote")
      options.remote = takeValue(words);
    else if (option == "--help")
      answer(shell, usage);
    else if (option == "--version")
      answer(shell, "rcsh " RCC_VERSION "\n");
    else
      refuse(shell, "Illegal flag " + std::string(option));
  }
  shell.toolMode = tools.value_or(isPlan9 ? ToolMode::Plan9 : ToolMode::Auto);
  if (isPlan9 && !isStandalone(shell.toolMode))
    refuse(shell, "--system=plan9 needs the built-in tools, so --tools cannot be auto or none");
  if (isPlan9)
    becomePlan9(shell);
  if (backtrace)
    addBacktraces(shell);
  if (!profile.empty() || !stacks.empty())
    addProfiler(shell, profile, stacks);
  return options;
}

void runInteractively(Shell& shell, CommandLine& commandLine, const LongOptions& options,
                      char** envp) {
  if (options.remote && (options.serves || commandLine.command || commandLine.operands.count > 0))
    refuse(shell, "--remote takes one command, so quote it whole");
  if (options.serves && (commandLine.command || commandLine.operands.count > 0))
    refuse(shell, "--serve takes no command or file");

  const std::string& program = commandLine.program;
  LinkCommand another{"/proc/self/exe", {program.substr(program.starts_with('-'))}, envp};
  std::ranges::copy(options.inherited, std::back_inserter(another.arguments));
  another.arguments.emplace_back("--serve");
  for (char flag : {'l', 'p'})
    if (commandLine.has(flag))
      another.arguments.push_back({'-', flag});

  std::optional served = options.serves ? std::optional(serve()) : std::nullopt;
  oversee(shell);
  startShell(shell, envp, commandLine.flags + 'i', program);
  if (options.remote)
    runRemoteShell(shell, *options.remote, std::move(another));
  else if (served)
    runServedSession(shell, commandLine, std::move(*served));
  else
    runFirstShell(shell, commandLine, std::move(another));
}

void runShell(Shell& shell, char** argv, char** envp) {
  List words = borrowWords(argv);
  std::string program(firstOf(words));
  dropFront(words, 1);
  // A script must not so much as call the interactive code, whose pages it would have to map.
  if (firstOf(words).starts_with("--attach"))
    if (const std::optional visit = AttachOptions::from(words))
      return attach(shell, *visit, envp);
  const LongOptions options = takeLongOptions(shell, words);
  CommandLine commandLine(program, std::move(words));
  if (!commandLine.error.empty())
    refuse(shell, commandLine.error);
  const bool interactive = options.remote || options.serves || isInteractive(shell, commandLine);
  std::erase(commandLine.flags, 'i');
  if (interactive)
    return runInteractively(shell, commandLine, options, envp);
  startShell(shell, envp, commandLine.flags, program);
  runScript(shell, [&] { runOperands(shell, commandLine, /*searchesPath=*/false); });
}

} // namespace
} // namespace rc

int main(int /*argc*/, char** argv, char** envp) {
  rc::Shell shell(nullptr);
  rc::adoptProcessStack(shell);
  rc::endProcess(shell, rc::runToEnd(shell, [&] { rc::runShell(shell, argv, envp); }));
}
