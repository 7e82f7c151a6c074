// A terminal for a child, from the side of whoever types at it and reads its screen.
#pragma once

#include "driver/rcsh/system/private_fd.h"

#include <termios.h>

#include <string>
#include <string_view>

namespace rc {

/// No method blocks.
class PseudoTerminal {
public:
  /// Throws `Trouble`.
  PseudoTerminal();

  /// In the child: starts a session on this terminal, and returns a descriptor for it.
  int becomeControlling() const;

  /// What to poll.
  int fd() const { return master_.get(); }
  termios modes() const;
  void setModes(const termios& modes);
  void resize(int rows, int columns);
  /// The process group that has the terminal.
  int foreground() const;
  /// Signals the foreground, as a key would.
  void signal(int number);
  /// Undoes a Ctrl-S.
  void resumeOutput();

  /// Empty if there is none.
  std::string readOutput();
  /// Returns how many of the keys there was room for.
  std::size_t type(std::string_view keys);
  std::size_t typeWithoutEcho(std::string_view keys);
  /// Whether a program that read it now would not have to wait.
  bool isReadable() const;
  /// What has been typed and no program has read.
  std::size_t countUnread() const;
  std::string takeUnread();
  void dropUnread();

private:
  PrivateFd master_;
  PrivateFd slave_;
  std::string name_;
};

} // namespace rc
