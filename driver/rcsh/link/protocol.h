// The messages between the near end, which has the terminal, and the far end, which has a shell.
// docs/protocol.md defines them.
#pragma once

#include "driver/rcsh/assistant.h"

#include <termios.h>

#include <cstdint>
#include <tuple>
#include <variant>

namespace rc::protocol {

using Number = std::uint64_t;

constexpr Number version = 1;
constexpr std::size_t largestMessage = 64 << 20;
/// How much output may be on its way, and not yet `Shown`.
constexpr std::size_t window = 128 << 10;
constexpr int specialKeys[] = {VINTR, VQUIT, VERASE, VKILL, VEOF, VWERASE};

// From the near end.

struct Resize {
  static constexpr char tag = 'W';
  Number rows = 0;
  Number columns = 0;
  bool operator==(const Resize&) const = default;
  auto fields() { return std::tie(rows, columns); }
};

struct Start {
  static constexpr char tag = 'S';
  /// `$TERM`.
  std::string terminalType;
  /// What the terminal has for each of `protocol::specialKeys`.
  std::string specialKeys;
  /// False if the output goes to a file or a pipe.
  bool hasTerminal = true;
  Resize size;
  auto fields() {
    return std::tie(terminalType, specialKeys, hasTerminal, size.rows, size.columns);
  }
};

struct Connect {
  static constexpr char tag = 'C';
  bool isConnected = false;
  auto fields() { return std::tie(isConnected); }
};

struct Answer {
  static constexpr char tag = 'A';
  enum class Kind : unsigned char { Lines, Drop, End, Revise, Last = Revise };
  Kind kind = Kind::Lines;
  std::string text;
  /// What was typed after it, and so has no echo.
  std::string keys;
  auto fields() { return std::tie(kind, text, keys); }
};

struct Keys {
  static constexpr char tag = 'K';
  std::string keys;
  auto fields() { return std::tie(keys); }
};

/// Ctrl-G, which may or may not be for the command.
struct Escape {
  static constexpr char tag = 'G';
  auto fields() { return std::tie(); }
};

struct Complete {
  static constexpr char tag = 'T';
  Number id = 0;
  std::string command;
  std::string rest;
  auto fields() { return std::tie(id, command, rest); }
};

struct Shown {
  static constexpr char tag = 'N';
  Number bytes = 0;
  auto fields() { return std::tie(bytes); }
};

struct Query {
  static constexpr char tag = 'J';
  auto fields() { return std::tie(); }
};

struct Stop {
  static constexpr char tag = 'X';
  enum class Kind : unsigned char { Interrupt, KillCommand, Quit, KillShell, Last = KillShell };
  Kind kind = Kind::Interrupt;
  auto fields() { return std::tie(kind); }
};

using Request =
    std::variant<Start, Resize, Connect, Answer, Keys, Escape, Complete, Shown, Query, Stop>;

// From the far end.

struct Output {
  static constexpr char tag = 'o';
  std::string bytes;
  auto fields() { return std::tie(bytes); }
};

struct Prompt {
  static constexpr char tag = 'p';
  /// How many answers came before it. It is stale if another is on its way.
  Number answers = 0;
  std::string text;
  /// The lines so far of a command that is not complete.
  std::string unfinished;
  bool suggests = false;
  /// Whether the line is to become `draft`.
  bool isRevised = false;
  std::string draft;
  /// How many keys since the last answer reached the terminal, and those that nothing read there.
  Number keysTyped = 0;
  std::string unread;
  auto fields() {
    return std::tie(answers, text, unfinished, suggests, isRevised, draft, keysTyped, unread);
  }
};

struct Record {
  static constexpr char tag = 'r';
  std::string command;
  std::string historyFile;
  auto fields() { return std::tie(command, historyFile); }
};

struct Completed {
  static constexpr char tag = 't';
  Number id = 0;
  Completion completion;
  auto fields() {
    return std::tie(id, completion.replaced, completion.replacedAfter, completion.text,
                    completion.choices, completion.complaints);
  }
};

struct Escaped {
  static constexpr char tag = 'g';
  bool wentToCommand = false;
  auto fields() { return std::tie(wentToCommand); }
};

struct State {
  static constexpr char tag = 'j';
  std::string folder;
  bool isBusy = false;
  /// The processes on its terminal, other than the shell.
  Number processes = 0;
  auto fields() { return std::tie(folder, isBusy, processes); }
};

struct Ended {
  static constexpr char tag = 'x';
  Number code = 0;
  Number signal = 0;
  /// The processes that `KillShell` had no right to kill.
  Number survivors = 0;
  auto fields() { return std::tie(code, signal, survivors); }
};

using Report = std::variant<Output, Prompt, Record, Completed, Escaped, State, Ended>;

/// What each end writes before any message.
std::string greeting();
std::string encode(Request message);
std::string encode(Report message);

/// Finds the messages in bytes that come in any pieces. It throws `Trouble` at the first fault.
class Reader {
public:
  static constexpr std::size_t mostNoise = 64 << 10;

  void add(std::string_view bytes);

  /// Returns whether the greeting has come, and adds what stands before it to `noise`.
  bool takeGreeting(std::string& noise);
  /// `Message` is `Request` or `Report`. Nothing until a whole one is there.
  template <class Message> std::optional<Message> take();

  bool isInsideMessage() const { return taken_ < bytes_.size(); }

private:
  std::string_view rest() const { return std::string_view(bytes_).substr(taken_); }

  std::string bytes_;
  std::size_t taken_ = 0;
  std::size_t noise_ = 0;
};

} // namespace rc::protocol
