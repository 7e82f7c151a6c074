// The switch: it has the terminal whenever the first shell does not, and lends it to the others.
#pragma once

#include "driver/rcsh/oversight.h"
#include "driver/rcsh/switch/started_shell.h"
#include "driver/rcsh/system/processes.h"

#include <map>
#include <set>

namespace rc {

class Switchboard final : public Heir, Assistant {
public:
  enum class Outcome : unsigned char {
    ToFirstShell,
    /// The process is to attend to its signals, and call `run` again.
    Signalled,
    /// The first shell is to end at once, and `inheritProcess` to follow.
    KillFirstShell,
    Quit,
  };

  /// `shell` is the first, and gives the settings even when it has ended or never ran. `local`
  /// starts another on this machine.
  Switchboard(Shell& shell, Historian historian, LinkCommand local);

  /// Ctrl-G at the first shell's prompt.
  void open();
  bool isOpen() const { return isOpen_; }
  Outcome run();

  bool needsProcess() const override;
  /// Serves the other shells once the first has ended.
  void inheritProcess() override;
  /// Starts with a remote shell in the first one's place. Returns the exit code.
  int runRemote(const std::string& command);

private:
  /// Nothing if the switch goes on.
  using Step = std::optional<Outcome>;
  static constexpr int atSwitch = 0;
  static constexpr int first = 1;

  void runAlone();
  Step step();
  Step visit(int number);
  Step follow(int number, StartedShell::Parting parting);
  void enter();
  /// Tells of shells that have ended unseen.
  void sweep();
  void announceEnd(int number, std::string_view more = {});
  void remove(int number);
  void say(const std::string& line);
  /// Nothing if a signal comes first.
  std::optional<std::string> ask(std::string_view prompt, std::string_view atEnd);

  Step start(const LinkCommand& command, std::string place);
  bool exists(int number) const;
  /// Brings `FarShell::state` up to date, for those that answer in time.
  void queryAll();
  Heads firstShellsChildren() const;

  // commands.cpp
  Step obey(std::string_view line);
  Step obeyFor(char command, int number);
  void interrupt(int number);
  Step kill(int number);
  void list();
  Step startRemote(const std::string& host);
  Step quit();

  Completion complete(std::string_view, std::string_view) override { return {}; }
  std::optional<std::string> revise(std::string_view) override { return std::nullopt; }

  Shell& shell_;
  const Historian historian_;
  const LinkCommand local_;
  Terminal& terminal_ = Terminal::instance();
  std::shared_ptr<Console> reader_;

  bool hasFirstShell_ = true;
  std::map<int, std::unique_ptr<StartedShell>> shells_;
  /// Those that have ended, and stay until their last output has been shown.
  std::set<int> announced_;
  int lastNumber_ = first;
  int marked_ = first;
  int connected_ = atSwitch;
  bool isOpen_ = false;
  bool hasQuit_ = false;
  /// That of shell 1, where it is a remote one.
  int exitCode_ = 0;
};

} // namespace rc
