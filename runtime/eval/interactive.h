// The evaluator's side of a conversation with a person. It knows nothing of terminals.
#pragma once

#include "runtime/eval/reader.h"
#include "runtime/value/body.h"

namespace rc {

/// Whoever supplies the lines. All that passes is plain data, so it could cross a socket.
class Console {
public:
  enum class Verdict : unsigned char { Done, Incomplete, Failed };

  struct Input {
    enum class Kind : unsigned char {
      Text,
      /// The command that was being entered is to be dropped.
      Interrupted,
      /// The evaluator is to attend to its signals, and ask again.
      Signalled,
      End,
    };
    Kind kind;
    /// One or more whole lines.
    std::string text;
  };

  virtual Input read(std::string_view prompt) = 0;
  /// A whole command has been read, well formed or not, and has yet to run. Those that came with it
  /// are included, since an error may drop them.
  virtual void record(std::string_view /*commands*/) {}
  /// What became of the input so far. `unfinished` is the start of an incomplete command.
  virtual void answer(Verdict /*verdict*/, std::string_view /*unfinished*/) {}

protected:
  ~Console() = default;
};

/// Prompts on standard error, and does no editing.
class PlainConsole final : public Console {
public:
  PlainConsole(Shell& shell, ChannelPtr input, std::string_view name)
      : shell_(shell), lines_(shell, std::move(input), name) {}

  Input read(std::string_view prompt) override;

private:
  Shell& shell_;
  ChannelLines lines_;
};

/// Runs `body` so that an error or an interrupt ends nothing else. Returns whether it got through.
bool attempt(Shell& shell, Body body);

/// Attempts commands until the input ends.
void interact(Shell& shell, Console& console);

/// The same, with a `PlainConsole`.
void interactPlainly(Shell& shell, ChannelPtr input, std::string_view name);

} // namespace rc
