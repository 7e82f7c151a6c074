// The terminal on standard input and standard error: its modes, its size and its keys.
#pragma once

#include "driver/rcsh/assistant.h"

#include <termios.h>

#include <csignal>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

namespace rc {

constexpr char switchKey = 'G' & 0x1F;

struct WindowSize {
  int rows = 24;
  int columns = 80;
};

class Terminal {
public:
  static constexpr int input = 0;
  static constexpr int output = 2;

  struct Event {
    enum class Kind : unsigned char { Key, Paste, Resize, Interrupt, Signal, News, End };
    Kind kind;
    /// One character, one escape sequence, or all that was pasted.
    std::string text;
  };

  enum class Use : unsigned char {
    /// libedit sets the modes.
    Editing,
    /// The terminal edits.
    ReadingLines,
    /// Keys and output belong to another terminal, and pass unchanged.
    Passing,
  };

  /// The time for which rcsh reads the terminal. Signals wait until it is over and the modes are
  /// back, so none can end the shell and leave the terminal raw.
  class Hold {
  public:
    Hold(Terminal& terminal, Use use);
    Hold(const Hold&) = delete;
    ~Hold();

  private:
    Terminal& terminal_;
    const Use use_;
    const bool wasLive_;
    sigset_t outerMask_;
  };

  /// All the shells behind it share its modes, and what has been typed ahead.
  static Terminal& instance();

  /// Undoes what the last command may have left: raw modes, or another group in the foreground.
  void settle();
  const termios& normalModes() const { return modes_; }
  /// False for a file or a pipe, and after a hang-up.
  bool isLive() const;

  /// Gives `Key` without reading it, and `News` for all that `watch` names.
  Event::Kind wait(const Watch& watch, bool wantsKeys = true);
  /// Reads no further than it must: what was typed after Enter belongs to the command.
  Event next(const Watch& watch = {});
  bool hasInput() const;
  /// Nothing at the end of the input.
  std::optional<char> takeByte();
  /// What has been typed, up to any Ctrl-G.
  std::string takeKeys();
  /// Takes the next key only if it is Ctrl-G.
  bool takeSwitchKey();
  /// Puts keys before those that have yet to be read.
  void giveBack(std::string_view keys);
  static std::string keysOf(const Event& event);
  void dropInput();

  /// Gives 0 or a negated errno value.
  int write(std::string_view bytes, int fd = output) const;
  WindowSize size() const;

  /// Whether Ctrl-C is meant for the shell in this process, which then gets its signal.
  bool keepsInterrupts = true;

private:
  Terminal();

  void reclaim();
  std::optional<char> peek(int milliseconds);
  std::optional<char> readByte(int milliseconds);
  std::string readKey(char first);
  std::string readPaste();

  termios modes_{};
  int group_;
  const bool wasEverLive_;
  /// Readable while a signal is waiting.
  int signals_ = -1;
  std::deque<char> unread_;
};

} // namespace rc
