// What the editor may ask of the evaluator in the middle of a line. As with `Console`, all that
// passes is plain data.
#pragma once

#include <poll.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rc {

struct Completion {
  /// How many bytes before the cursor give way to `text`.
  std::size_t replaced = 0;
  std::string text;
  /// The names that fit, if there is nothing to add.
  std::vector<std::string> choices;
  /// How many ASCII characters after the cursor give way too.
  std::size_t replacedAfter = 0;
  /// What the user's completion function wrote on standard error.
  std::string complaints;
  /// The real answer is to come as `News`.
  bool isPending = false;
};

/// What to wait for, beside the terminal.
struct Watch {
  std::vector<pollfd> sources;
  int milliseconds = -1;
};

/// What a shell in another process has said while its line is edited.
struct News {
  /// From a background job. It goes above the line.
  std::string output;
  std::optional<std::string> prompt;
  /// Takes the place of the line.
  std::optional<std::string> draft;
  std::optional<bool> suggests;
  std::optional<Completion> completion;
};

class Assistant {
public:
  /// `command` is all of it that stands before the cursor, and `rest` what follows.
  virtual Completion complete(std::string_view command, std::string_view rest) = 0;
  /// Lets the user change `text` in a text editor. Nothing if that fails.
  virtual std::optional<std::string> revise(std::string_view text) = 0;

  /// Ctrl-G. Where there is a switch, this ends `wantsLine`.
  virtual void openSwitch() {}
  /// Once this is false, the editor keeps its line and gives `Signalled`.
  virtual bool wantsLine() const { return true; }

  virtual Watch watch() const { return {}; }
  virtual News takeNews() { return {}; }
  virtual void cancelCompletion() {}

protected:
  ~Assistant() = default;
};

} // namespace rc
