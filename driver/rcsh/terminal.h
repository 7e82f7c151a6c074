// The terminal on standard input and standard error: its modes, its size and its keys.
#pragma once

#include <termios.h>

#include <csignal>
#include <optional>
#include <string>
#include <string_view>

namespace rc {

struct WindowSize {
  int rows = 24;
  int columns = 80;
};

class Terminal {
public:
  static constexpr int input = 0;
  static constexpr int output = 2;

  struct Event {
    enum class Kind : unsigned char { Key, Paste, Resize, Interrupt, Signal, End };
    Kind kind;
    /// One character, one escape sequence, or all that was pasted.
    std::string text;
  };

  /// The time for which a line is edited. Signals wait until it is over and the modes are back, so
  /// none can end the shell and leave the terminal raw.
  class Editing {
  public:
    explicit Editing(Terminal& terminal);
    Editing(const Editing&) = delete;
    ~Editing();

  private:
    Terminal& terminal_;
    sigset_t outerMask_;
  };

  Terminal();

  /// Reads no further than it must: what was typed after Enter belongs to the command.
  Event next();
  bool hasInput() const;

  void write(std::string_view bytes) const;
  WindowSize size() const;

private:
  void reclaim();
  std::optional<char> readByte(int milliseconds);
  std::string readKey(char first);
  std::string readPaste();

  termios modes_{};
  int group_;
  /// Readable while a signal is waiting.
  int signals_ = -1;
  std::optional<char> unread_;
};

} // namespace rc
