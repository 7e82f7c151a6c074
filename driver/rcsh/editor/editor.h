// The line editor. libedit keeps the line and runs the editing commands; keys come from `Terminal`
// and drawing goes to `Screen`.
#pragma once

#include "driver/rcsh/assistant.h"
#include "driver/rcsh/editor/key_map.h"
#include "driver/rcsh/editor/screen.h"
#include "runtime/eval/interactive.h"

#include <vector>

namespace rc {

class Editor final : public Console {
public:
  /// `editrc` is the text of the user's settings.
  Editor(Assistant& assistant, std::string editrc, bool suggests);
  Editor(const Editor&) = delete;
  ~Editor();

  /// False if the settings say `edit off`.
  bool isWanted() const;

  Input read(std::string_view prompt) override;
  void record(std::string_view command) override;
  void answer(Verdict verdict, std::string_view unfinished) override;

private:
  /// What libedit is to do after a command: one of its `CC_` codes.
  using Action = unsigned char;
  enum class Outcome : unsigned char { Entered, Interrupted, Signalled, Revise, End };

  struct Entry {
    /// 0 is the newest in the history.
    int age;
    std::wstring text;
  };

  static Editor& of(EditLine* line);
  template <Action (Editor::*command)()> void addCommand(const wchar_t* name);

  Outcome editLine();
  /// The next key, once the screen is up to date. Nothing if editing must stop.
  std::optional<wchar_t> nextKey();
  /// Deals with all but a key or a paste. Returns false if editing must stop.
  bool attendTo(Terminal::Event::Kind event);
  bool takeNews();
  Action stop(Outcome outcome);

  /// Makes what the last command did to part of a cluster apply to all of it.
  void keepClustersWhole();

  Screen::Picture picture() const;
  std::wstring_view text() const;
  std::size_t cursor() const;
  void setText(const std::wstring& text, std::size_t cursor);
  void setCursor(std::size_t cursor);

  // The commands that libedit lacks: editor_commands.cpp
  Action clearScreen();
  Action complete();
  /// Shows what is typed meanwhile, which then acts on the completed line.
  std::optional<Completion> awaitCompletion();
  Action deleteNext();
  Action deleteOrEnd();
  Action deleteWord();
  Action openSwitch();
  Action paste();
  Action revise();
  Action transpose();

  // Those that draw on the history: editor_history.cpp
  Action forward();
  Action forwardWord();
  Action insertLastWord();
  Action moveToEnd();
  Action newer();
  Action older();
  Action olderByPrefix();
  Action search();
  Action viNewer();
  Action viOlder();

  template <class Test> std::optional<Entry> find(int youngest, Test fits) const;
  /// vi leaves the cursor at the start of what it recalls.
  Action atStart(Action action);
  /// Leaves the key to the command of libedit's that `key` is bound to.
  Action passOn(wchar_t key);
  Action recall(bool byPrefix);
  /// What the history offers for the rest of the line.
  std::wstring suggestion() const;
  Action accept(const std::wstring& suggested, wchar_t otherwise);

  Assistant& assistant_;
  Terminal& terminal_ = Terminal::instance();
  Screen screen_{terminal_};
  KeyMap keyMap_;
  /// Takes what libedit writes.
  FILE* unseen_;
  EditLine* line_;
  HistoryW* history_;

  std::string prompt_;
  /// The lines so far of a command that is not complete.
  std::string unfinished_;
  /// What the line is to start with.
  std::optional<Screen::Picture> draft_;
  /// The line as it was before the last key.
  Screen::Picture settled_;
  std::wstring keys_;
  std::wstring pasted_;
  bool starting_ = false;
  std::optional<Outcome> outcome_;

  std::optional<Completion> completion_;

  bool suggests_;
  bool searching_ = false;
  /// The entries that Up has shown, in order, and the line that they replaced.
  std::vector<Entry> recalled_;
  Screen::Picture typed_;
  /// libedit has the place in the history instead, for vi's counts and searches.
  bool libeditRecalls_ = false;
  /// The word that Alt-. has inserted, until the line or the cursor changes.
  std::optional<Entry> lastWord_;
};

} // namespace rc
