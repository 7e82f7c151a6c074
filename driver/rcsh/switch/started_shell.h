// A shell that the switch has started, here or elsewhere, with its own editor. At its prompt the
// line is edited on this side. While it runs a command, the terminal stands in for its own.
#pragma once

#include "driver/rcsh/link/display_modes.h"
#include "driver/rcsh/settings.h"
#include "driver/rcsh/switch/far_shell.h"
#include "driver/rcsh/terminal.h"

namespace rc {

class StartedShell final : Assistant {
public:
  /// Why the terminal is given back.
  enum class Parting : unsigned char { Switch, Signalled, Ended, HungUp };

  /// The settings come from `first`. `place` is empty for a local shell. Throws `Trouble`.
  StartedShell(Shell& first, const Historian& historian, const LinkCommand& command,
               std::string place);

  const std::string& place() const { return place_; }
  FarShell& far() { return far_; }

  /// Lets the person talk to the link's command until rcsh answers. Nothing once it has.
  std::optional<Parting> awaitGreeting();
  Parting connect();

  /// An interrupt has been sent to what it now runs.
  bool wasInterrupted = false;

private:
  std::optional<Parting> edit();
  std::optional<Parting> pass();
  std::optional<Parting> passUntilPrompt();
  /// Whether Ctrl-G is for the switch. The far end knows, unless it has stopped answering.
  bool escapes();
  void answer(protocol::Answer::Kind kind, std::string text = {});
  void show();
  void tellSize();
  protocol::Start introduction(Shell& first) const;
  std::string record(const protocol::Record& message);

  Completion complete(std::string_view command, std::string_view rest) override;
  std::optional<std::string> revise(std::string_view text) override;
  void openSwitch() override { isLeaving_ = true; }
  bool wantsLine() const override { return far_.prompt && !isLeaving_; }
  Watch watch() const override;
  News takeNews() override;
  void cancelCompletion() override;

  Terminal& terminal_ = Terminal::instance();
  const bool hasTerminal_ = terminal_.isLive();
  const std::string place_;
  Historian historian_;
  protocol::Resize size_;
  FarShell far_;
  std::shared_ptr<Console> reader_;

  DisplayModes display_;
  bool endsInLine_ = false;
  bool isLeaving_ = false;
  std::string shownPrompt_;
  /// Output that does not end a line waits until then for the rest.
  std::optional<Deadline> restOfLine_;
};

} // namespace rc
