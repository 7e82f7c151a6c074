#include "driver/rcsh/system/pseudo_terminal.h"

#include "driver/rcsh/system/trouble.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>

namespace rc {

PseudoTerminal::PseudoTerminal() {
  constexpr int flags = O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC;
  constexpr const char* purpose = "make a pseudo-terminal";
  master_ = PrivateFd(orTrouble(posix_openpt(flags), purpose));
  orTrouble(unlockpt(fd()), purpose);
  const char* name = ptsname(fd());
  name_ = name ? name : "";
  slave_ = PrivateFd(orTrouble(open(name_.c_str(), flags), purpose));
}

int PseudoTerminal::becomeControlling() const {
  setsid();
  // A description of its own, since the child's must block.
  const int terminal = open(name_.c_str(), O_RDWR | O_CLOEXEC);
  ioctl(terminal, TIOCSCTTY, 0);
  return terminal;
}

termios PseudoTerminal::modes() const {
  termios modes{};
  tcgetattr(fd(), &modes);
  return modes;
}

void PseudoTerminal::setModes(const termios& modes) { tcsetattr(fd(), TCSANOW, &modes); }

void PseudoTerminal::resize(int rows, int columns) {
  const winsize size{static_cast<unsigned short>(rows), static_cast<unsigned short>(columns)};
  ioctl(fd(), TIOCSWINSZ, &size);
}

int PseudoTerminal::foreground() const { return tcgetpgrp(fd()); }

void PseudoTerminal::signal(int number) {
  // Only this reaches another user's programs, but it takes only the signals that have keys.
  if (ioctl(fd(), TIOCSIG, number) < 0)
    if (int group = foreground(); group > 0)
      kill(-group, number);
}

void PseudoTerminal::resumeOutput() {
  // Linux restarts only what tcflow has stopped.
  tcflow(slave_.get(), TCOOFF);
  tcflow(slave_.get(), TCOON);
}

std::string PseudoTerminal::readOutput() {
  char buffer[4096];
  return {buffer, static_cast<std::size_t>(std::max(read(fd(), buffer, sizeof buffer), 0L))};
}

std::size_t PseudoTerminal::type(std::string_view keys) {
  return std::max(write(fd(), keys.data(), keys.size()), 0L);
}

std::size_t PseudoTerminal::typeWithoutEcho(std::string_view keys) {
  const termios normal = modes();
  termios silent = normal;
  silent.c_lflag &= ~ECHO;
  setModes(silent);
  const std::size_t typed = type(keys);
  // Linux digests keys in the background, and this waits for that.
  isReadable();
  setModes(normal);
  return typed;
}

bool PseudoTerminal::isReadable() const {
  pollfd input{slave_.get(), POLLIN};
  return poll(&input, 1, 0) > 0;
}

std::size_t PseudoTerminal::countUnread() const {
  int count = 0;
  ioctl(slave_.get(), FIONREAD, &count);
  return count;
}

void PseudoTerminal::dropUnread() { tcflush(slave_.get(), TCIFLUSH); }

std::string PseudoTerminal::takeUnread() {
  const termios normal = modes();
  std::string keys;
  char buffer[4096];
  // Whole lines first, since an end of file is only seen so. After a hang-up there are no others.
  constexpr int mostEnds = 256;
  for (long size = 0, ends = 0; (normal.c_lflag & ICANON) && ends < mostEnds &&
                                (size = read(slave_.get(), buffer, sizeof buffer)) >= 0;
       ends += size == 0)
    keys += size > 0 ? std::string(buffer, size) : std::string(1, normal.c_cc[VEOF]);

  termios byKey = normal;
  byKey.c_lflag &= ~ICANON;
  setModes(byKey);
  for (long size = 0; (size = read(slave_.get(), buffer, sizeof buffer)) > 0;)
    keys.append(buffer, size);
  setModes(normal);
  return keys;
}

} // namespace rc
