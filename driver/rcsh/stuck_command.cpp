#include "driver/rcsh/stuck_command.h"

#include "driver/rcsh/link/display_modes.h"
#include "driver/rcsh/system/deadline.h"
#include "driver/rcsh/system/processes.h"
#include "driver/rcsh/terminal.h"
#include "runtime/eval/functions.h"
#include "runtime/process/shell.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>

namespace rc::stuck_command {
namespace {

using Event = Terminal::Event::Kind;

/// Presses that lie further apart than this many seconds are not counted together.
constexpr time_t longestPause = 10;

constinit std::atomic<int> presses;
constinit std::atomic<time_t> lastPress;
constinit std::atomic<bool> isOrderedKilled;
constinit void (*shellsHandler)(int, siginfo_t*, void*);

constinit bool hasTerminal;
constinit bool isWatching;
constinit bool wasKilled;
constinit Moment commandStart;

void countKey(int signal, siginfo_t* details, void* context) {
  if (details->si_code == SI_KERNEL) {
    const time_t now = time(nullptr);
    presses = now - lastPress.exchange(now) > longestPause ? 1 : presses + 1;
  } else if (details->si_code == SI_QUEUE) {
    isOrderedKilled = true;
  }
  shellsHandler(signal, details, context);
}

/// nvim, on Ctrl-Z, sends SIGTSTP to its group and waits for SIGCONT. Linux does not let that stop
/// the group of a session's leader, and there is no shell with job control to send the other.
void continueGroup(int) { kill(0, SIGCONT); }

void replaceStopHandler(sighandler_t old, sighandler_t handler) {
  if (struct sigaction now{}; sigaction(SIGTSTP, nullptr, &now) == 0 && now.sa_handler == old)
    signal(SIGTSTP, handler);
}

/// An rcsh that runs in another gets the same Ctrl-C, and only the inner one may ask. Each shows
/// itself by a lock on the terminal, at the byte that has its process's number.
struct flock markOf(int pid, short type) {
  return {.l_type = type, .l_whence = SEEK_SET, .l_start = pid, .l_len = 1};
}

bool isWatchingShell(int pid) {
  struct flock mark = markOf(pid, F_WRLCK);
  return fcntl(Terminal::input, F_GETLK, &mark) == 0 && mark.l_type != F_UNLCK;
}

bool belongsToCommand(const Process& process) {
  if (!commandStart.precedes(process))
    return false;
  const bool isOrphan = process.group == getpgrp() && getsid(process.parent) != process.session;
  return process.parent == getpid() || isOrphan;
}

bool isDue() {
  constexpr int patience = 3;
  // A program that edits lines has a use of its own for Ctrl-C.
  termios modes{};
  return presses >= patience && tcgetattr(Terminal::input, &modes) == 0 &&
         ((modes.c_lflag & ICANON) || presses >= 2 * patience);
}

/// Presses that an inner shell answers are forgotten at once, since it may be gone in a moment.
bool isDueHere() {
  if (isDue() && std::ranges::any_of(membersOf(belongsToCommand), isWatchingShell))
    presses = 0;
  return isDue();
}

bool isConfirmed(Terminal& terminal, const termios& commandsModes) {
  const Terminal::Hold hold(terminal, Terminal::Use::Passing);
  terminal.dropInput();
  terminal.write("\r\nrcsh: the command is still running. Kill it? [y/n] ");
  const bool keptInterrupts = std::exchange(terminal.keepsInterrupts, false);
  std::optional<cc_t> key;
  for (Event event{}; !key && event != Event::Signal && terminal.isLive();) {
    if (event = terminal.wait({}); event == Event::Key)
      key = terminal.takeByte();
    // Whoever has pressed Ctrl-C three times may press it a fourth.
    if (key == commandsModes.c_cc[VINTR] || key == commandsModes.c_cc[VQUIT])
      key.reset();
  }
  terminal.keepsInterrupts = keptInterrupts;
  const bool isYes = key == 'y' || key == 'Y';
  terminal.write(isYes ? "y\r\n" : "n\r\n");
  if (isYes && !(commandsModes.c_lflag & ICANON))
    terminal.write(DisplayModes::undoAny());
  return isYes;
}

void offerToKill() {
  const bool isOrdered = isOrderedKilled.exchange(false);
  presses = 0;
  // While it is stopped, the command can neither take the answer nor scroll the question away.
  Frozen command(belongsToCommand);
  Terminal& terminal = Terminal::instance();
  termios modes{};
  tcgetattr(Terminal::input, &modes);
  wasKilled = isOrdered || isConfirmed(terminal, modes);
  if (!wasKilled)
    tcsetattr(Terminal::input, TCSANOW, &modes);
  else if (command.kill() > 0)
    terminal.write("rcsh: can't kill another user's processes\r\n");
}

/// `fn sigint` keeps Ctrl-C from ending a command, even one that has no child.
bool runHandlerUnlessKilled(Shell& shell, Symbol& handler) {
  beforeWaiting();
  const bool isForKey = handler.name == "sigint" || handler.name == "sigquit";
  if (isWatching && isForKey && shell.lineage.recovery && std::exchange(wasKilled, false))
    abandonCommand(shell, Ending{0, SIGKILL}.status(), true);
  return runHandler(shell, handler);
}

} // namespace

void watch(Shell& shell) {
  // This notes the modes before any command can spoil them.
  hasTerminal = Terminal::instance().isLive();
  if (!hasTerminal)
    return;
  struct flock mark = markOf(getpid(), F_RDLCK);
  fcntl(Terminal::input, F_SETLK, &mark);
  shell.signals.runHandlersWith(runHandlerUnlessKilled);
  if (getpgrp() == getsid(0))
    replaceStopHandler(SIG_DFL, continueGroup);
  startAfresh();
}

void stopWatching() {
  hasTerminal = isWatching = false;
  replaceStopHandler(continueGroup, SIG_DFL);
}

void rest() { isWatching = false; }

void startAfresh() {
  presses = 0;
  isOrderedKilled = wasKilled = false;
  isWatching = hasTerminal;
  if (isWatching)
    commandStart = Moment::now();
}

struct sigaction countingKeys(int signal, struct sigaction action) {
  if ((signal == SIGINT || signal == SIGQUIT) && (action.sa_flags & SA_SIGINFO))
    shellsHandler = std::exchange(action.sa_sigaction, countKey);
  return action;
}

void beforeWaiting() {
  if (isWatching && (isOrderedKilled || isDueHere()))
    offerToKill();
}

void beforeWaitingFor(int child) {
  auto hasEnded = [&] {
    siginfo_t ending{};
    return waitid(P_PID, child, &ending, WEXITED | WNOHANG | WNOWAIT) < 0 || ending.si_pid != 0;
  };
  // Some programs give up at just this Ctrl-C, and a line editor takes a moment to start again.
  auto isWell = [&] { return hasEnded() || !isDue(); };
  if (isWatching && (isOrderedKilled || (isDueHere() && !Deadline(250).await(isWell))))
    offerToKill();
}

} // namespace rc::stuck_command
