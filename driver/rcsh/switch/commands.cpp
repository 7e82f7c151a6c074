// What can be typed at the switch.
#include "driver/rcsh/switch/switchboard.h"
#include "runtime/process/shell.h"
#include "runtime/value/words.h"

#include <charconv>

namespace rc {
namespace {

using protocol::Stop;

constexpr std::string_view help = "c [N]    connect to shell N, or to the one marked *\n"
                                  "i [N]    interrupt what it is running\n"
                                  "k [N]    kill it, with its children\n"
                                  "j        list the shells\n"
                                  "s        start a local shell, and mark it\n"
                                  "r HOST   start a remote shell, and mark it\n"
                                  "q        quit\n"
                                  "? or h   help\n";

std::vector<std::string> wordsOf(std::string_view line) {
  std::vector<std::string> words;
  for (const List split = splitOutput(std::string(line), " \t\n"); const Word& word : split)
    words.emplace_back(textOf(word));
  return words;
}

std::string nameOf(int number) { return "shell " + std::to_string(number); }

std::string backgroundOf(std::size_t processes) {
  return processes == 0 ? "" : "(" + std::to_string(processes) + " in the background)";
}

std::string activityOf(const FarShell& far) {
  if (far.end())
    return "(" + far.end()->description + ")";
  if (!far.state)
    return far.link().isGreeted() ? "(not answering)" : "(starting)";
  if (!far.state->isBusy)
    return backgroundOf(far.state->processes);
  const std::string& command = far.command();
  const std::size_t end = command.find('\n');
  return command.empty() ? "(starting)"
                         : command.substr(0, end) + (end + 1 < command.size() ? " ..." : "");
}

bool hasWork(const FarShell& far) {
  if (far.end())
    return false;
  return !far.state || far.state->processes > 0 || (far.state->isBusy && !far.command().empty());
}

} // namespace

Switchboard::Step Switchboard::obey(std::string_view line) {
  std::vector<std::string> words = wordsOf(line);
  if (words.empty())
    return std::nullopt;
  reader_->record(line.substr(0, line.find('\n')));
  // The blank in `c 2` may be left out.
  if (words[0].size() > 1 && words[0].find_first_not_of("0123456789", 1) == std::string::npos) {
    words.insert(words.begin() + 1, words[0].substr(1));
    words[0].resize(1);
  }
  const std::string& command = words[0];
  const std::size_t arguments = words.size() - 1;

  if ((command == "c" || command == "i" || command == "k") && arguments <= 1) {
    const std::string given = arguments == 1 ? words[1] : std::to_string(marked_);
    int number = 0;
    const char* end = given.data() + given.size();
    if (std::from_chars(given.data(), end, number).ptr == end && exists(number))
      return obeyFor(command[0], number);
    say(arguments == 1 ? "there is no shell " + given : "there is no shell; s starts one");
  } else if (command == "r" && arguments == 1) {
    return startRemote(words[1]);
  } else if (command == "r") {
    say("r takes one host");
  } else if (command == "s" && arguments == 0) {
    return start(local_, "");
  } else if (command == "q" && arguments == 0) {
    return quit();
  } else if (command == "j" && arguments == 0) {
    list();
  } else if ((command == "?" || command == "h") && arguments == 0) {
    terminal_.write(help);
  } else {
    say("unknown command; ? lists them");
  }
  return std::nullopt;
}

Switchboard::Step Switchboard::obeyFor(char command, int number) {
  if (command == 'k')
    return kill(number);
  if (command == 'i')
    interrupt(number);
  else
    connected_ = marked_ = number;
  return std::nullopt;
}

void Switchboard::interrupt(int number) {
  // The first shell is at its prompt whenever the switch runs.
  if (!shells_.contains(number))
    return say(nameOf(number) + " is not running a command");
  StartedShell& shell = *shells_[number];
  FarShell& far = shell.far();
  auto isAnswering = [&] {
    far.query();
    return far.await(Deadline(2000), [&] { return far.state.has_value(); });
  };
  if (!far.link().isGreeted() || !isAnswering())
    return say(nameOf(number) + " is not answering");
  if (!far.state->isBusy)
    return say(nameOf(number) + " is not running a command");

  const bool kills = std::exchange(shell.wasInterrupted, true);
  far.link().send(Stop{kills ? Stop::Kind::KillCommand : Stop::Kind::Interrupt});
  if (!Deadline(1000).await([&] { return !isAnswering() || !far.state->isBusy; }))
    say(nameOf(number) + " is still running; " +
        (kills ? "k kills the shell" : "i again kills the command"));
}

Switchboard::Step Switchboard::kill(int number) {
  auto report = [&](protocol::Number survivors) {
    say(nameOf(number) + " was killed" +
        (survivors > 0 ? ", but not the processes of another user" : ""));
  };
  if (!shells_.contains(number)) {
    report(Frozen(firstShellsChildren()).kill());
    return Outcome::KillFirstShell;
  }
  FarShell& far = shells_[number]->far();
  far.link().send(Stop{Stop::Kind::KillShell});
  if (!far.link().isGreeted() || far.await(Deadline(5000), [&] { return far.end().has_value(); })) {
    report(far.end() ? far.end()->survivors : 0);
  } else {
    say(nameOf(number) + " is not answering, so its link was cut");
  }
  if (!far.end())
    Frozen([&](const Process& process) { return process.pid == far.link().pid(); }).kill();
  remove(number);
  return std::nullopt;
}

void Switchboard::list() {
  auto show = [&](int number, const std::string& folder, const std::string& activity) {
    std::string row = std::to_string(number) + (number == marked_ ? "*" : " ");
    for (const std::string& part : {folder, activity})
      row += part.empty() ? "" : "  " + part;
    say(row);
  };
  queryAll();
  if (hasFirstShell_) {
    std::string folder;
    shell_.space.workingDirectory(folder);
    show(first, folder, backgroundOf(membersOf(firstShellsChildren()).size()));
  }
  for (auto& [number, shell] : shells_) {
    const FarShell& far = shell->far();
    const std::string place = shell->place().empty() ? "" : shell->place() + ":";
    show(number, place + (far.state ? far.state->folder : ""), activityOf(far));
  }
}

Switchboard::Step Switchboard::startRemote(const std::string& host) {
  // ssh would take it for an option, and some of those run commands.
  if (host.starts_with('-')) {
    terminal_.dropInput();
    say("a host's name cannot start with -");
    return std::nullopt;
  }
  return start({"ssh", {"ssh", host, "rcsh", "--serve"}, shell_.environment.block()}, host);
}

Switchboard::Step Switchboard::quit() {
  queryAll();
  std::string busy = membersOf(firstShellsChildren()).empty() ? "" : " 1";
  for (auto& [number, shell] : shells_)
    if (hasWork(shell->far()))
      busy += " " + std::to_string(number);
  if (!busy.empty()) {
    const std::string shells = (busy.rfind(' ') > 0 ? "shells" : "shell") + busy;
    const std::optional reply = ask("something is running in " + shells + ". Quit? [y/n] ", "n");
    if (!reply)
      return Outcome::Signalled;
    if (*reply != "y\n" && *reply != "Y\n" && *reply != "yes\n")
      return std::nullopt;
  }

  for (auto& [number, shell] : shells_)
    shell->far().link().send(Stop{Stop::Kind::Quit});
  hangUpOn(firstShellsChildren());
  const Deadline deadline(5000);
  for (auto& [number, shell] : shells_)
    if (FarShell& far = shell->far(); far.link().isGreeted())
      far.await(deadline, [&] { return far.end().has_value(); });
  return Outcome::Quit;
}

} // namespace rc
