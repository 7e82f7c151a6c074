#include "driver/rcsh/terminal.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <bit>
#include <cerrno>
#include <utility>

namespace rc {
namespace {

constexpr std::string_view pasteStart = "\033[200~";
constexpr std::string_view pasteEnd = "\033[201~";
/// How many milliseconds the bytes of one key may lie apart.
constexpr int keyDelay = 50;
constexpr int forever = -1;

sigset_t setOf(int signal) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, signal);
  return set;
}

sigset_t watchedSignals() {
  sigset_t set = setOf(SIGINT);
  for (int signal : {SIGHUP, SIGQUIT, SIGPIPE, SIGALRM, SIGFPE, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU,
                     SIGVTALRM, SIGPROF, SIGCONT, SIGTSTP, SIGWINCH}) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN)
      sigaddset(&set, signal);
  }
  return set;
}

bool isPending(int signal) {
  sigset_t pending;
  return sigpending(&pending) == 0 && sigismember(&pending, signal);
}

bool discard(int signal) {
  sigset_t set = setOf(signal);
  timespec now{};
  return sigtimedwait(&set, nullptr, &now) == signal;
}

} // namespace

Terminal::Terminal() : group_(getpgrp()) { tcgetattr(input, &modes_); }

Terminal::Editing::Editing(Terminal& terminal) : terminal_(terminal) {
  terminal.reclaim();
  // What stty has set stays, but not the raw or silent mode of a program that died.
  if (termios now{}; tcgetattr(input, &now) == 0 && (now.c_lflag & ICANON) && (now.c_lflag & ECHO))
    terminal.modes_ = now;
  // In the background, this stops the shell until it is brought back.
  tcsetattr(input, TCSADRAIN, &terminal.modes_);
  sigset_t watched = watchedSignals();
  sigprocmask(SIG_BLOCK, &watched, &outerMask_);
  terminal.signals_ = signalfd(-1, &watched, SFD_CLOEXEC);
  terminal.write("\033[?2004h");
}

Terminal::Editing::~Editing() {
  terminal_.write("\033[?2004l");
  tcsetattr(input, TCSADRAIN, &terminal_.modes_);
  close(terminal_.signals_);
  sigprocmask(SIG_SETMASK, &outerMask_, nullptr);
}

/// `rfork s` leaves the foreground, and a shell with job control may die without giving it back.
void Terminal::reclaim() {
  int owner = tcgetpgrp(input);
  if (owner > 0 && owner != getpgrp() && (owner == group_ || (kill(-owner, 0) && errno == ESRCH))) {
    sigset_t stop = setOf(SIGTTOU);
    sigset_t outer;
    sigprocmask(SIG_BLOCK, &stop, &outer);
    tcsetpgrp(input, getpgrp());
    sigprocmask(SIG_SETMASK, &outer, nullptr);
  }
  group_ = getpgrp();
}

Terminal::Event Terminal::next() {
  using Kind = Event::Kind;
  for (;;) {
    if (std::optional first = readByte(forever)) {
      std::string key = readKey(*first);
      return key == pasteStart ? Event{Kind::Paste, readPaste()} : Event{Kind::Key, key};
    }
    if (discard(SIGWINCH))
      return {Kind::Resize};
    if (isPending(SIGINT))
      return {Kind::Interrupt};
    // With no job control, nothing might start the shell again.
    if (!discard(SIGTSTP)) {
      pollfd waiting{signals_, POLLIN};
      return {poll(&waiting, 1, 0) > 0 ? Kind::Signal : Kind::End};
    }
  }
}

bool Terminal::hasInput() const {
  int count = 0;
  return unread_ || (ioctl(input, FIONREAD, &count) == 0 && count > 0);
}

/// Gives up at the end of the input, and if a signal comes before a new key does.
std::optional<char> Terminal::readByte(int milliseconds) {
  while (!unread_) {
    pollfd sources[] = {{input, POLLIN}, {signals_, POLLIN}};
    int ready = poll(sources, milliseconds == forever ? 2 : 1, milliseconds);
    if (ready == 0 || sources[1].revents)
      break;
    char byte = 0;
    ssize_t size = ready < 0 ? -1 : read(input, &byte, 1);
    if (size == 1)
      return byte;
    if (size == 0 || (errno != EINTR && errno != EAGAIN))
      break;
  }
  return std::exchange(unread_, std::nullopt);
}

std::string Terminal::readKey(char first) {
  std::string key(1, first);
  auto take = [&](unsigned char low, unsigned char high) {
    unread_ = readByte(keyDelay);
    if (auto byte = static_cast<unsigned char>(unread_.value_or(0)); byte < low || byte > high)
      return false;
    key += *std::exchange(unread_, std::nullopt);
    return true;
  };
  if (first != '\033') {
    for (int size = std::countl_one(static_cast<unsigned char>(first));
         std::ssize(key) < size && take(0x80, 0xBF);) {
    }
  } else if (take('[', '[') || (unread_ && take('O', 'O'))) {
    while (take(' ', '?')) {
    }
    take('@', '~');
  }
  return key;
}

std::string Terminal::readPaste() {
  // Only a terminal that has lost the end of the paste is this slow.
  constexpr int patience = 5000;
  std::string text;
  char previous = 0;
  while (std::optional byte = readByte(patience)) {
    // Terminals send CR for a newline, and some send CRLF.
    if (*byte != '\0' && (*byte != '\n' || previous != '\r'))
      text += *byte == '\r' ? '\n' : *byte;
    previous = *byte;
    if (text.ends_with(pasteEnd))
      return text.erase(text.size() - pasteEnd.size());
  }
  return text;
}

void Terminal::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    ssize_t written = ::write(output, bytes.data(), bytes.size());
    if (written >= 0)
      bytes.remove_prefix(written);
    else if (pollfd room{output, POLLOUT}; errno == EAGAIN)
      poll(&room, 1, forever);
    else if (errno != EINTR)
      return;
  }
}

WindowSize Terminal::size() const {
  winsize window{};
  if (ioctl(output, TIOCGWINSZ, &window) < 0 || window.ws_row == 0 || window.ws_col < 4)
    return {};
  return {window.ws_row, window.ws_col};
}

} // namespace rc
