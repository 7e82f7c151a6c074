#include "driver/rcsh/settings.h"

#include "driver/rcsh/history.h"
#include "driver/rcsh/prompt.h"
#include "runtime/process/redirect.h"
#include "runtime/process/shell.h"
#include "runtime/value/words.h"

#ifdef RCC_HAS_EDITOR
#include "driver/rcsh/editor/editor.h"
#endif

#include <fcntl.h>
#include <unistd.h>

namespace rc {

std::string variable(Shell& shell, std::string_view name) {
  return joinText(shell.symbols[name].value);
}

std::optional<std::string> contentsOf(Shell& shell, const std::string& path) {
  ChannelPtr channel;
  std::string bytes;
  if (openChannel(shell, path.c_str(), O_RDONLY, channel) || readAll(shell, *channel, bytes))
    return std::nullopt;
  return bytes;
}

bool wantsSuggestions(Shell& shell) { return variable(shell, "NO_COLOR").empty(); }

#ifdef RCC_HAS_EDITOR
std::shared_ptr<Console> makeEditor(Shell& shell, Assistant& assistant) {
  std::string type = variable(shell, "TERM");
  if (!isatty(Terminal::input) || !isatty(Terminal::output) || type.empty() || type == "dumb" ||
      isPlan9Window(shell))
    return nullptr;
  std::string editrc = variable(shell, "EDITRC");
  if (editrc.empty())
    editrc = variable(shell, "home") + "/.editrc";
  auto editor = std::make_shared<Editor>(assistant, contentsOf(shell, editrc).value_or(""),
                                         wantsSuggestions(shell));
  return editor->isWanted() ? editor : nullptr;
}
#else
std::shared_ptr<Console> makeEditor(Shell&, Assistant&) { return nullptr; }
#endif

Historian::Historian(Shell& shell) : shell_(shell) { shell.host.workingDirectory(directory_); }

std::string Historian::path() const {
  if (std::string path = variable(shell_, "history"); !path.empty())
    return path.starts_with('/') ? path : directory_ + '/' + path;
  std::string state = variable(shell_, "XDG_STATE_HOME");
  if (!state.starts_with('/'))
    state = variable(shell_, "home") + "/.local/state";
  return state + "/rcsh/history";
}

void Historian::load(Console& editor) {
  lastEntry_.clear();
  for (const std::string& entry : history::load(path()))
    editor.record(lastEntry_ = entry);
}

std::string Historian::record(std::string_view command, const std::string& file, Console* editor) {
  command = command.substr(0, command.find_last_not_of('\n') + 1);
  if (command.find_first_not_of(" \t\n") == std::string_view::npos || command == lastEntry_)
    return {};
  lastEntry_ = command;
  if (editor)
    editor->record(command);
  shell_.signals.guardWrites();
  int failure = history::append(file, command);
  if (failure == 0 || std::exchange(unwritable_, file) == file)
    return {};
  return "rcsh: can't save history in " + file + ": " + errorText(failure) + "\n";
}

} // namespace rc
