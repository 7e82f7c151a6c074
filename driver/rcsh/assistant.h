// What the editor may ask of the evaluator in the middle of a line. As with `Console`, all that
// passes is plain data.
#pragma once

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
};

class Assistant {
public:
  /// `command` is all of it that stands before the cursor, and `rest` what follows.
  virtual Completion complete(std::string_view command, std::string_view rest) = 0;
  /// Lets the user change `text` in a text editor. Nothing if that fails.
  virtual std::optional<std::string> revise(std::string_view text) = 0;

protected:
  ~Assistant() = default;
};

} // namespace rc
