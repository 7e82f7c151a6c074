// What a shell's variables and files say about the terminal, the editor and the history.
#pragma once

#include "driver/rcsh/assistant.h"
#include "runtime/eval/interactive.h"

#include <memory>

namespace rc {

std::string variable(Shell& shell, std::string_view name);
std::optional<std::string> contentsOf(Shell& shell, const std::string& path);

bool wantsSuggestions(Shell& shell);
/// Null if lines are not to be edited.
std::shared_ptr<Console> makeEditor(Shell& shell, Assistant& assistant);

/// One shell's use of the history file.
class Historian {
public:
  /// A relative `$history` starts from the shell's directory as it is now.
  explicit Historian(Shell& shell);

  std::string path() const;

  void load(Console& editor);
  /// Adds a command to `file`, and to the editor if there is one. Returns any complaint.
  std::string record(std::string_view command, const std::string& file, Console* editor);

private:
  Shell& shell_;
  std::string directory_;
  std::string lastEntry_;
  /// The file that has been complained of.
  std::string unwritable_;
};

} // namespace rc
