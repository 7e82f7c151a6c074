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

Terminal::Terminal() : group_(getpgrp()), wasEverLive_(isLive()) { tcgetattr(input, &modes_); }

Terminal& Terminal::instance() {
  static Terminal terminal;
  return terminal;
}

Terminal::Hold::Hold(Terminal& terminal, Use use)
    : terminal_(terminal), use_(use), wasLive_(terminal.isLive()) {
  terminal.settle();
  sigset_t watched = watchedSignals();
  sigprocmask(SIG_BLOCK, &watched, &outerMask_);
  terminal.signals_ = signalfd(-1, &watched, SFD_CLOEXEC);
  if (use == Use::Editing) {
    terminal.write("\033[?2004h");
  } else if (use == Use::Passing) {
    termios raw = terminal.modes_;
    cfmakeraw(&raw);
    raw.c_cflag = terminal.modes_.c_cflag;
    tcsetattr(input, TCSADRAIN, &raw);
  }
}

Terminal::Hold::~Hold() {
  if (use_ == Use::Editing)
    terminal_.write("\033[?2004l");
  tcsetattr(input, TCSADRAIN, &terminal_.modes_);
  close(terminal_.signals_);
  // A hang-up's signal may come well after the end of the input, and would cut `sigexit` short. So
  // the shell gets it now, and no other.
  const bool hasHungUp = terminal_.wasEverLive_ && !terminal_.isLive();
  if (hasHungUp && wasLive_)
    kill(getpid(), SIGHUP);
  sigprocmask(SIG_SETMASK, &outerMask_, nullptr);
  if (const sigset_t hangUp = setOf(SIGHUP); hasHungUp)
    sigprocmask(SIG_BLOCK, &hangUp, nullptr);
}

void Terminal::settle() {
  reclaim();
  // What stty has set stays, but not the raw or silent mode of a program that died.
  if (termios now{}; tcgetattr(input, &now) == 0 && (now.c_lflag & ICANON) && (now.c_lflag & ECHO))
    modes_ = now;
  // In the background, this stops the shell until it is brought back.
  tcsetattr(input, TCSADRAIN, &modes_);
}

bool Terminal::isLive() const {
  // A pseudo-terminal's input ends a moment before it stops being a terminal.
  pollfd hangUp{input, 0};
  return isatty(input) && poll(&hangUp, 1, 0) <= 0;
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

Terminal::Event::Kind Terminal::wait(const Watch& watch, bool wantsKeys) {
  using Kind = Event::Kind;
  std::vector<pollfd> sources = {{wantsKeys ? input : -1, POLLIN}, {signals_, POLLIN}};
  sources.insert(sources.end(), watch.sources.begin(), watch.sources.end());
  while (!wantsKeys || unread_.empty()) {
    if (poll(sources.data(), sources.size(), watch.milliseconds) < 0)
      continue;
    if (!sources[1].revents)
      return sources[0].revents ? Kind::Key : Kind::News;
    if (discard(SIGWINCH))
      return Kind::Resize;
    if (keepsInterrupts ? isPending(SIGINT) : discard(SIGINT))
      return Kind::Interrupt;
    // With no job control, nothing might start the shell again.
    if (!discard(SIGTSTP))
      return Kind::Signal;
  }
  return Kind::Key;
}

Terminal::Event Terminal::next(const Watch& watch) {
  using Kind = Event::Kind;
  for (;;) {
    if (Kind kind = wait(watch); kind != Kind::Key)
      return {kind};
    if (std::optional first = readByte(0)) {
      std::string key = readKey(*first);
      return key == pasteStart ? Event{Kind::Paste, readPaste()} : Event{Kind::Key, key};
    }
    // Otherwise a Ctrl-C has taken the key away.
    if (!isPending(SIGINT) && !hasInput())
      return {Kind::End};
  }
}

bool Terminal::hasInput() const {
  int count = 0;
  return !unread_.empty() || (ioctl(input, FIONREAD, &count) == 0 && count > 0);
}

std::optional<char> Terminal::takeByte() { return readByte(0); }

std::string Terminal::takeKeys() {
  // A long paste must not hold up its own echo.
  constexpr std::size_t enough = 4096;
  std::string keys;
  while ((keys.size() < enough || !unread_.empty()) && hasInput() &&
         peek(0).value_or(switchKey) != switchKey)
    keys += *readByte(0);
  return keys;
}

bool Terminal::takeSwitchKey() { return peek(0) == switchKey && readByte(0); }

void Terminal::giveBack(std::string_view keys) {
  unread_.insert(unread_.begin(), keys.begin(), keys.end());
}

std::string Terminal::keysOf(const Event& event) {
  return event.kind == Event::Kind::Paste
             ? std::string(pasteStart).append(event.text).append(pasteEnd)
             : event.text;
}

void Terminal::dropInput() {
  unread_.clear();
  tcflush(input, TCIFLUSH);
}

std::optional<char> Terminal::peek(int milliseconds) {
  while (unread_.empty()) {
    pollfd source{input, POLLIN};
    int ready = poll(&source, 1, milliseconds);
    char byte = 0;
    ssize_t size = ready <= 0 ? ready : read(input, &byte, 1);
    if (size == 1)
      unread_.push_back(byte);
    else if (size == 0 || (errno != EINTR && errno != EAGAIN))
      return std::nullopt;
  }
  return unread_.front();
}

std::optional<char> Terminal::readByte(int milliseconds) {
  std::optional byte = peek(milliseconds);
  if (byte)
    unread_.pop_front();
  return byte;
}

std::string Terminal::readKey(char first) {
  std::string key(1, first);
  auto take = [&](unsigned char low, unsigned char high) {
    if (auto byte = static_cast<unsigned char>(peek(keyDelay).value_or(0));
        byte < low || byte > high)
      return false;
    key += *readByte(0);
    return true;
  };
  if (first != '\033') {
    for (int size = std::countl_one(static_cast<unsigned char>(first));
         std::ssize(key) < size && take(0x80, 0xBF);) {
    }
  } else if (take('[', '[') || (!unread_.empty() && take('O', 'O'))) {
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

int Terminal::write(std::string_view bytes, int fd) const {
  while (!bytes.empty()) {
    ssize_t written = ::write(fd, bytes.data(), bytes.size());
    if (written >= 0)
      bytes.remove_prefix(written);
    else if (pollfd room{fd, POLLOUT}; errno == EAGAIN)
      poll(&room, 1, forever);
    else if (errno != EINTR)
      return -errno;
  }
  return 0;
}

WindowSize Terminal::size() const {
  winsize window{};
  if (ioctl(output, TIOCGWINSZ, &window) < 0 || window.ws_row == 0 || window.ws_col < 4)
    return {};
  return {window.ws_row, window.ws_col};
}

} // namespace rc
