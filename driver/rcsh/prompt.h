// What is shown before a command is read, beyond `$prompt`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rc {

struct Shell;

/// Runs the function `prompt` in the shell itself, and gives its output less the last newlines, or
/// `$prompt(1)` as it then is. Nothing if there is no such function, or an error ends it.
std::optional<std::string> runPromptFunction(Shell& shell);

/// Removes the control sequences that only a real terminal understands.
std::string withoutColours(std::string_view prompt);

/// Whether this is 9term or acme's win, which edit lines themselves.
bool isPlan9Window(Shell& shell);
/// The escape sequence that tells such a window its directory. Empty in any other.
std::string windowLabel(Shell& shell);

} // namespace rc
