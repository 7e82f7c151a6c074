#include "driver/rcsh/link/relay.h"

#include "driver/rcsh/link/backlog.h"
#include "driver/rcsh/system/deadline.h"
#include "driver/rcsh/system/processes.h"
#include "driver/rcsh/system/trouble.h"
#include "driver/rcsh/terminal.h"

#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <climits>

namespace rc {
namespace {

using namespace protocol;

/// More than Linux keeps between the two sides of a pseudo-terminal.
constexpr std::size_t terminalCapacity = 96 << 10;
/// Bounds what waits for a command that does not read, or for a near end that does not.
constexpr std::size_t largestQueue = 16 << 20;

class Relay {
public:
  Relay(Wire& near, int shellPid, int shellSocket, PseudoTerminal terminal, bool hasTypist)
      : near_(near), shell_(std::in_place, shellSocket, shellSocket), pid_(shellPid),
        terminal_(std::move(terminal)), hasTypist_(hasTypist) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGCHLD);
    sigprocmask(SIG_BLOCK, &set, nullptr);
    childEndings_ =
        PrivateFd(orTrouble(signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK), "watch the shell"));
  }

  void run() {
    for (bool isLinked = true; !reap(); isLinked = near_.exchange()) {
      while (std::optional request = near_.reader.take<Request>())
        std::visit([&](auto& message) { obey(message); }, *request);
      if (near_.unsent() > largestMessage + largestQueue)
        throw Trouble{"the other end does not read"};
      if (!isLinked && near_.reader.isInsideMessage())
        throw Trouble{"the input ends inside a message"};
      if (!isLinked)
        return;
      hearShell();
      if (!keys_.empty())
        keys_.erase(0, terminal_.type(keys_));
      if (suppliesEnds() && !terminal_.isReadable())
        terminal_.type(std::string(64, CEOF));
      if (wantsOutput())
        passOutput(window / 8);
      if (!hasEnded_)
        wait();
    }
    bidFarewell();
  }

private:
  bool wantsOutput() const { return backlog_ || unshown_ < window; }
  /// With nobody to type at it, a command that reads its terminal must find the end.
  bool suppliesEnds() const { return !hasTypist_ && !isAtPrompt_; }

  void wait() {
    std::vector<pollfd> sources = near_.sources();
    if (shell_)
      std::ranges::copy(shell_->sources(), std::back_inserter(sources));
    const short events = (wantsOutput() ? POLLIN : 0) | (keys_.empty() ? 0 : POLLOUT);
    sources.push_back({events ? terminal_.fd() : -1, events});
    sources.push_back({childEndings_.get(), POLLIN});
    // Nothing tells when the terminal's input has been used up.
    poll(sources.data(), sources.size(), suppliesEnds() ? 20 : -1);
  }

  /// Orphans come to this process too. Returns whether the shell has ended.
  bool reap() {
    signalfd_siginfo ignored;
    while (read(childEndings_.get(), &ignored, sizeof ignored) > 0) {
    }
    for (int status = 0, pid = 0; (pid = waitpid(-1, &status, WNOHANG)) > 0;)
      if (pid == pid_) {
        ending_.code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
        ending_.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        hasEnded_ = true;
      }
    return hasEnded_;
  }

  void bidFarewell() {
    hearShell();
    passOutput(terminalCapacity);
    releaseBacklog();
    report(ending_);
  }

  void report(Report message) { near_.send(encode(std::move(message))); }
  void tellShell(Request message) {
    if (shell_)
      shell_->send(encode(std::move(message)));
  }

  // Output

  void passOutput(std::size_t most) {
    std::string output;
    for (std::string more; output.size() < most && !(more = terminal_.readOutput()).empty();)
      output += more;
    emit(std::move(output));
  }

  void emit(std::string output) {
    display_.follow(output);
    if (backlog_)
      backlog_->add(output);
    else
      sendOutput(std::move(output));
  }

  void sendOutput(std::string output) {
    unshown_ += output.size();
    if (!output.empty())
      report(Output{std::move(output)});
  }

  void releaseBacklog() {
    if (backlog_)
      sendOutput(std::move(*std::exchange(backlog_, std::nullopt)).take());
  }

  // What the shell says

  void hearShell() {
    if (!shell_)
      return;
    // After `exec`, the process goes on with only its terminal.
    const bool isThere = shell_->exchange();
    while (std::optional message = shell_->reader.take<Report>()) {
      if (auto* prompt = std::get_if<Prompt>(&*message))
        offer(std::move(*prompt));
      else
        report(std::move(*message));
    }
    if (!isThere)
      shell_.reset();
  }

  void offer(Prompt prompt) {
    if (prompt.answers != answers_)
      return;
    prompt.keysTyped = keysTyped_;
    // A signal handler makes the shell ask again.
    if (!std::exchange(isAtPrompt_, true)) {
      prompt.unread = terminal_.takeUnread();
      prompt.unread += std::exchange(keys_, {});
    } else if (heldPrompt_) {
      heldPrompt_->text = prompt.text;
      prompt = std::move(*heldPrompt_);
    }
    terminal_.resumeOutput();
    passOutput(terminalCapacity);
    // The command may have died in the middle of drawing.
    emit(display_.undo());
    heldPrompt_ = std::move(prompt);
    releasePrompt();
  }

  /// A prompt must follow the output that came before it.
  void releasePrompt() {
    if (heldPrompt_ && !backlog_)
      report(*std::exchange(heldPrompt_, std::nullopt));
  }

  // What the near end asks

  void obey(Start&) { throw Trouble{"bad message: a second Start"}; }
  void obey(Resize& size) { terminal_.resize(size.rows, size.columns); }
  void obey(Complete& request) { tellShell(std::move(request)); }
  void obey(Shown& shown) { unshown_ -= std::min(shown.bytes, unshown_); }

  void obey(Connect& request) {
    if (!request.isConnected) {
      if (!backlog_)
        backlog_.emplace(display_);
      return terminal_.resumeOutput();
    }
    releaseBacklog();
    releasePrompt();
    if (isAtPrompt_)
      return;
    continueCommand();
    // This makes a full-screen program draw itself again.
    if (isRaw() || display_.isFullScreen())
      terminal_.signal(SIGWINCH);
  }

  void obey(Answer& answer) {
    if (!std::exchange(isAtPrompt_, false))
      throw Trouble{"bad message: an answer to no prompt"};
    ++answers_;
    keys_ = std::exchange(answer.keys, {});
    keysTyped_ = keys_.size();
    // A key that sends a signal must not reach the shell before its command does.
    if (!keys_.empty())
      keys_.erase(0, terminal_.typeWithoutEcho(keys_.substr(0, keys_.find_first_of(signalKeys()))));
    tellShell(std::move(answer));
  }

  void obey(Keys& typed) {
    // The near end learns from the prompt that these came too late, and keeps them for the editor.
    if (isAtPrompt_)
      return;
    keysTyped_ += typed.keys.size();
    keysSinceEscape_ += typed.keys.size();
    // Ctrl-C drops what was typed before it, and must not wait behind that.
    if (typed.keys.find_first_of(signalKeys()) != std::string::npos &&
        (!keys_.empty() || terminal_.countUnread() > 0)) {
      keys_.clear();
      terminal_.dropUnread();
    }
    if (keys_.size() < largestQueue)
      keys_ += typed.keys;
  }

  void obey(Escape&) {
    const bool isForCommand = !isAtPrompt_ && isRaw() && !hasStoppedReading();
    if (isForCommand) {
      keys_ += switchKey;
      ++keysSinceEscape_;
    }
    report(Escaped{isForCommand});
  }

  void obey(Query&) {
    char folder[PATH_MAX];
    const long size =
        readlink(("/proc/" + std::to_string(pid_) + "/cwd").c_str(), folder, sizeof folder);
    report(State{.folder = std::string(folder, std::max(size, 0L)),
                 .isBusy = !isAtPrompt_,
                 .processes = membersOf(commands()).size()});
  }

  void obey(Stop& request) {
    switch (request.kind) {
    case Stop::Kind::Interrupt:
      terminal_.signal(SIGINT);
      return continueCommand();
    case Stop::Kind::KillCommand:
      // See stuck_command.h.
      sigqueue(pid_, SIGINT, {});
      return;
    case Stop::Kind::Quit:
      // A shell at its prompt ends with its terminal, and may take its time over `sigexit`.
      hangUpOn(isAtPrompt_ ? commands()
                           : [&](const Process& process) { return process.session == pid_; });
      hasEnded_ = true;
      return;
    case Stop::Kind::KillShell:
      ending_.survivors =
          Frozen([self = getpid()](const Process& child) { return child.parent == self; }).kill();
      return;
    }
  }

  /// Only if it has stopped, since a debugger halts its program at any signal.
  void continueCommand() {
    auto hasStopped = [group = terminal_.foreground()](const Process& process) {
      return process.group == group && process.state == 'T';
    };
    if (!membersOf(hasStopped).empty())
      terminal_.signal(SIGCONT);
  }

  Heads commands() const {
    return [this](const Process& process) {
      return process.pid != pid_ && (process.session == pid_ || process.parent == pid_);
    };
  }

  bool isRaw() const { return !(terminal_.modes().c_lflag & ICANON); }

  std::string signalKeys() const {
    const termios modes = terminal_.modes();
    std::string keys;
    for (int key : {VINTR, VQUIT})
      if ((modes.c_lflag & ISIG) && modes.c_cc[key] != _POSIX_VDISABLE)
        keys += static_cast<char>(modes.c_cc[key]);
    return keys;
  }

  /// Whether an earlier Ctrl-G has lain unread for a second. Without this, a raw command that hangs
  /// would leave no way to the switch.
  bool hasStoppedReading() {
    if (escapeExpiry_ && terminal_.countUnread() + keys_.size() >= keysSinceEscape_)
      return escapeExpiry_->hasPassed();
    escapeExpiry_.emplace(1000);
    keysSinceEscape_ = 0;
    return false;
  }

  Wire& near_;
  std::optional<Wire> shell_;
  const int pid_;
  PseudoTerminal terminal_;
  const bool hasTypist_;
  PrivateFd childEndings_;
  bool hasEnded_ = false;
  Ended ending_;

  DisplayModes display_;
  /// Is there while the shell is muted.
  std::optional<Backlog> backlog_{display_};
  Number unshown_ = 0;

  bool isAtPrompt_ = false;
  Number answers_ = 0;
  std::optional<Prompt> heldPrompt_;

  /// What the terminal has had no room for.
  std::string keys_;
  Number keysTyped_ = 0;
  Number keysSinceEscape_ = 0;
  std::optional<Deadline> escapeExpiry_;
};

} // namespace

void relay(Wire& near, int shellPid, int shellSocket, PseudoTerminal terminal, bool hasTypist) {
  Relay(near, shellPid, shellSocket, std::move(terminal), hasTypist).run();
  // The near end may be busy for a long time, and what the shell has left must not wait for it.
  while (near.unsent() > 0 && near.exchange())
    if (std::vector<pollfd> sources = near.sources(); near.unsent() > 0)
      poll(sources.data(), sources.size(), -1);
}

} // namespace rc
