// The editing commands that libedit lacks.
#include "driver/rcsh/editor/editor.h"
#include "driver/rcsh/glyphs.h"

#include <algorithm>

namespace rc {
namespace {

constexpr std::wstring_view blanks = L" \t\n";
constexpr std::size_t nowhere = std::wstring_view::npos;

} // namespace

Editor::Action Editor::clearScreen() {
  screen_.clear();
  return CC_NORM;
}

Editor::Action Editor::complete() {
  std::string before = narrow(text().substr(0, cursor()));
  // At the start of a further line, it is for indenting.
  std::string command = unfinished_ + before;
  if (std::size_t last = command.find_last_not_of(" \t");
      last != nowhere && command[last] == '\n') {
    el_winsertstr(line_, L"\t");
    return CC_REFRESH;
  }

  Completion completion = assistant_.complete(command, narrow(text().substr(cursor())));
  if (completion.isPending) {
    std::optional answer = awaitCompletion();
    if (!answer)
      return CC_EOF;
    completion = std::move(*answer);
  }
  if (!completion.complaints.empty()) {
    screen_.finish(picture());
    screen_.say(completion.complaints);
  }
  if (completion.choices.size() > 1) {
    if (completion.complaints.empty())
      screen_.finish(picture());
    screen_.list(completion.choices);
  } else if (completion.text.empty() || completion.replaced > before.size() ||
             completion.replacedAfter > text().size() - cursor()) {
    terminal_.write("\a");
  } else {
    std::wstring replaced = widen(before.substr(before.size() - completion.replaced));
    setCursor(cursor() + completion.replacedAfter);
    el_wdeletestr(line_, static_cast<int>(replaced.size() + completion.replacedAfter));
    el_winsertstr(line_, widen(completion.text).c_str());
  }
  return CC_REFRESH;
}

std::optional<Completion> Editor::awaitCompletion() {
  using Kind = Terminal::Event::Kind;
  std::string keys;
  // What the keys come to, as far as that is plain without the completion.
  std::wstring typed;
  bool isPlain = true;
  auto withTyped = [&] {
    Screen::Picture shown = picture();
    shown.text.insert(shown.cursor, typed);
    shown.cursor += typed.size();
    return shown;
  };
  for (completion_.reset(); !completion_ && !outcome_;) {
    screen_.show(withTyped());
    const Terminal::Event event = terminal_.next(assistant_.watch());
    if (event.kind != Kind::Key && event.kind != Kind::Paste) {
      attendTo(event.kind);
      continue;
    }
    const auto first = static_cast<unsigned char>(event.text[0]);
    const bool erases = first == '\b' || first == 0x7F;
    keys += Terminal::keysOf(event);
    isPlain &= event.kind == Kind::Paste || (erases ? !typed.empty() : first >= ' ');
    if (event.kind == Kind::Key && first == switchKey)
      openSwitch();
    else if (isPlain && erases)
      typed.resize(clusterStart(typed, typed.size() - 1));
    else if (isPlain)
      typed += widen(event.text);
  }
  if (outcome_) {
    assistant_.cancelCompletion();
    draft_ = withTyped();
    return std::nullopt;
  }
  terminal_.giveBack(keys);
  return std::exchange(completion_, std::nullopt);
}

/// libedit's deletes backwards at the end of the line, and in vi may end the input.
Editor::Action Editor::deleteNext() {
  if (cursor() < text().size()) {
    el_cursor(line_, 1);
    el_wdeletestr(line_, 1);
  }
  return CC_REFRESH;
}

Editor::Action Editor::deleteOrEnd() { return text().empty() ? stop(Outcome::End) : deleteNext(); }

/// Back to a blank, as the terminal's own Ctrl-W goes. libedit kills it, so that Ctrl-Y can undo
/// it.
Editor::Action Editor::deleteWord() {
  std::wstring_view before = text().substr(0, cursor());
  std::size_t start =
      before.substr(0, before.find_last_not_of(blanks) + 1).find_last_of(blanks) + 1;
  if (start < before.size())
    keys_.insert(0, KeyMap::setMark + std::wstring(before.size() - start, KeyMap::left) +
                        KeyMap::killToMark);
  return CC_NORM;
}

Editor::Action Editor::openSwitch() {
  assistant_.openSwitch();
  return assistant_.wantsLine() ? CC_ERROR : stop(Outcome::Signalled);
}

Editor::Action Editor::paste() {
  el_winsertstr(line_, std::exchange(pasted_, {}).c_str());
  return CC_REFRESH;
}

Editor::Action Editor::revise() { return stop(Outcome::Revise); }

/// libedit's would part a letter from its accent.
Editor::Action Editor::transpose() {
  std::wstring line(text());
  const std::size_t second = clusterStart(line, std::min(cursor(), line.size() - 1));
  if (second == 0)
    return CC_ERROR;
  const std::size_t first = clusterStart(line, second - 1);
  const std::size_t end = clusterEnd(line, second);
  std::rotate(line.data() + first, line.data() + second, line.data() + end);
  setText(line, end);
  return CC_REFRESH;
}

} // namespace rc
