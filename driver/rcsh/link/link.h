// The near end's hold on a command that leads to `rcsh --serve`.
//
// The command has a terminal of its own. So ssh can ask for a password, and is out of the reach of
// a Ctrl-C that is meant for the first shell.
#pragma once

#include "driver/rcsh/link/wire.h"
#include "driver/rcsh/system/pseudo_terminal.h"
#include "runtime/value/status.h"

namespace rc {

struct LinkCommand {
  /// Is looked for in the `$PATH` of `environment`.
  std::string program;
  std::vector<std::string> arguments;
  char* const* environment;
};

class Link {
public:
  /// Without `hasTerminal`, the command shares whatever this process has. Throws `Trouble`.
  Link(const LinkCommand& command, bool hasTerminal);
  Link(const Link&) = delete;
  ~Link() { close(); }

  int pid() const { return pid_; }
  bool isGreeted() const { return isGreeted_; }
  /// Null if it has none, or is closed.
  PseudoTerminal* terminal() { return terminal_ ? &*terminal_ : nullptr; }

  /// It waits for the greeting, since a profile might read it.
  void send(protocol::Request message);
  /// What to poll for before the next `exchange`.
  std::vector<pollfd> sources() const;
  /// Writes and reads what it can. What the command has to say for itself is added to `chatter`.
  /// Returns false once the far end has gone. This and `take` throw `Trouble`.
  bool exchange(std::string& chatter);
  std::optional<protocol::Report> take();

  /// Ends the command, by force if need be, and tells how it ended. Its last words go to `chatter`.
  Ending close(std::string* chatter = nullptr);

private:
  [[noreturn]] void become(const LinkCommand& command, int input, int output);
  std::string readTerminal();

  std::optional<PseudoTerminal> terminal_;
  PrivateFd input_;
  PrivateFd output_;
  std::optional<Wire> wire_;
  int pid_ = 0;
  bool isGreeted_ = false;
  std::string held_ = protocol::greeting();
};

} // namespace rc
