// The evaluator's side of a conversation with a person. It knows nothing of terminals.
#pragma once

#include "runtime/descriptors.h"

namespace rc {

struct Shell;

/// Whoever supplies the lines. All that passes is plain data, so it could cross a socket.
class Console {
public:
  enum class Verdict : unsigned char { Done, Incomplete, Failed };

  struct Input {
    enum class Kind : unsigned char { Text, Interrupted, End };
    Kind kind;
    /// One or more whole lines.
    std::string text;
  };

  virtual Input read(std::string_view prompt) = 0;
  /// What became of the input so far.
  virtual void answer(Verdict /*verdict*/) {}

protected:
  ~Console() = default;
};

/// Runs commands until the input ends. An error or an interrupt ends only one of them.
void interact(Shell& shell, Console& console);

/// The same, with prompts on standard error and no editing.
void interactPlainly(Shell& shell, ChannelPtr input, std::string_view name);

} // namespace rc
