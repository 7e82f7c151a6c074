#include "driver/rcsh/editor/editor.h"

#include "driver/rcsh/glyphs.h"

#include <climits>

namespace rc {

Editor& Editor::of(EditLine* line) {
  void* editor = nullptr;
  el_wget(line, EL_CLIENTDATA, &editor);
  return *static_cast<Editor*>(editor);
}

template <Editor::Action (Editor::*command)()> void Editor::addCommand(const wchar_t* name) {
  el_wset(
      line_, EL_ADDFN, name, name, +[](EditLine* line, wint_t) { return (of(line).*command)(); });
}

Editor::Editor(Assistant& assistant, std::string editrc, bool suggests)
    : assistant_(assistant), unseen_(fopencookie(nullptr, "w", {})), history_(history_winit()),
      suggests_(suggests) {
  UnicodeScope unicode;
  // libedit changes the modes as it starts.
  Terminal::Hold editing(terminal_, Terminal::Use::Editing);
  line_ = el_init_fd("rcsh", stdin, unseen_, unseen_, Terminal::input, Terminal::output,
                     Terminal::output);
  if (!line_ || !history_)
    throw std::bad_alloc();
  HistEventW event;
  history_w(history_, &event, H_SETSIZE, INT_MAX);
  history_w(history_, &event, H_SETUNIQUE, 1);
  el_wset(line_, EL_HIST, history_w, history_);
  el_wset(line_, EL_CLIENTDATA, this);
  el_wset(
      line_, EL_GETCFN, +[](EditLine* line, wchar_t* key) {
        std::optional next = of(line).nextKey();
        *key = next.value_or(0);
        return next ? 1 : 0;
      });
  // A newline that is typed ahead for a command must reach it as one, and Ctrl-Z or Ctrl-\ must not
  // make the terminal drop what has been typed.
  el_wset(line_, EL_SETTY, L"-d", L"-inlcr", L"-susp", L"-quit", nullptr);

  addCommand<&Editor::clearScreen>(L"rc-clear-screen");
  addCommand<&Editor::complete>(L"rc-complete");
  addCommand<&Editor::deleteNext>(L"rc-delete");
  addCommand<&Editor::deleteOrEnd>(L"rc-delete-or-end");
  addCommand<&Editor::deleteWord>(L"rc-delete-word");
  addCommand<&Editor::forward>(L"rc-forward");
  addCommand<&Editor::forwardWord>(L"rc-forward-word");
  addCommand<&Editor::insertLastWord>(L"rc-last-word");
  addCommand<&Editor::moveToEnd>(L"rc-move-to-end");
  addCommand<&Editor::newer>(L"rc-newer");
  addCommand<&Editor::older>(L"rc-older");
  addCommand<&Editor::olderByPrefix>(L"rc-older-by-prefix");
  addCommand<&Editor::paste>(L"rc-paste");
  addCommand<&Editor::revise>(L"rc-edit");
  addCommand<&Editor::search>(L"rc-search");
  addCommand<&Editor::openSwitch>(L"rc-switch");
  addCommand<&Editor::transpose>(L"rc-transpose");
  addCommand<&Editor::viNewer>(L"rc-vi-newer");
  addCommand<&Editor::viOlder>(L"rc-vi-older");
  keyMap_.install(line_, std::move(editrc));
}

Editor::~Editor() {
  // `el_end` would put back the modes of the start, over what stty has set since.
  Terminal::Hold editing(terminal_, Terminal::Use::Editing);
  el_end(line_);
  history_wend(history_);
  fclose(unseen_);
}

bool Editor::isWanted() const {
  int wanted = 1;
  el_wget(line_, EL_EDITMODE, &wanted);
  return wanted;
}

Console::Input Editor::read(std::string_view prompt) {
  prompt_ = prompt;
  for (;;) {
    switch (editLine()) {
    case Outcome::Entered:
      return {Input::Kind::Text, narrow(std::exchange(draft_, std::nullopt)->text) + '\n'};
    case Outcome::Revise:
      if (std::optional revised = assistant_.revise(unfinished_ + narrow(draft_->text))) {
        draft_->text = widen(*revised);
        draft_->cursor = draft_->text.size();
        // The draft replaces the lines that the evaluator already has.
        if (!unfinished_.empty())
          return {Input::Kind::Interrupted};
      }
      if (assistant_.wantsLine())
        break;
      [[fallthrough]];
    case Outcome::Signalled:
      return {Input::Kind::Signalled};
    case Outcome::End:
      if (unfinished_.empty())
        return {Input::Kind::End};
      [[fallthrough]];
    case Outcome::Interrupted:
      draft_.reset();
      return {Input::Kind::Interrupted};
    }
  }
}

void Editor::record(std::string_view command) {
  HistEventW event;
  history_w(history_, &event, H_ENTER, widen(command).c_str());
}

void Editor::answer(Verdict, std::string_view unfinished) { unfinished_ = unfinished; }

/// Leaves the line in `draft_`.
Editor::Outcome Editor::editLine() {
  UnicodeScope unicode;
  Terminal::Hold editing(terminal_, Terminal::Use::Editing);
  outcome_.reset();
  starting_ = true;
  int count = 0;
  const wchar_t* entered = el_wgets(line_, &count);
  if (entered && !outcome_) {
    outcome_ = Outcome::Entered;
    draft_ = {prompt_, std::wstring(entered, count - (entered[count - 1] == '\n'))};
  } else if (!outcome_) {
    outcome_ = Outcome::End;
    draft_ = {prompt_};
  }
  Screen::Picture last = *draft_;
  if (outcome_ == Outcome::Interrupted)
    last.text += L"^C";
  screen_.finish(last);
  return *outcome_;
}

std::optional<wchar_t> Editor::nextKey() {
  if (outcome_)
    return std::nullopt;
  // Only now is the terminal raw, and has libedit emptied its line.
  if (std::exchange(starting_, false)) {
    screen_.begin();
    settled_ = {};
    if (!draft_)
      recalled_.clear();
    libeditRecalls_ = false;
    lastWord_.reset();
    if (draft_)
      setText(draft_->text, draft_->cursor);
    if (!takeNews())
      return std::nullopt;
  }
  // Some of libedit's commands leave the cursor outside the line. This brings it back.
  el_cursor(line_, cursor() > text().size() ? 1 : 0);
  using Kind = Terminal::Event::Kind;
  while (keys_.empty()) {
    if (settled_.text != text() || settled_.cursor != cursor())
      lastWord_.reset();
    keepClustersWhole();
    if (!terminal_.hasInput())
      screen_.show({prompt_, std::wstring(text()), cursor(), suggestion()});
    Terminal::Event event = terminal_.next(assistant_.watch());
    if (event.kind == Kind::Key) {
      keys_ = keyMap_.translate(event.text);
    } else if (event.kind == Kind::Paste) {
      pasted_ = widen(event.text);
      keys_ = KeyMap::paste;
    } else if (!attendTo(event.kind)) {
      return std::nullopt;
    }
  }
  wchar_t key = keys_.front();
  keys_.erase(0, 1);
  return key;
}

bool Editor::attendTo(Terminal::Event::Kind event) {
  using Kind = Terminal::Event::Kind;
  if (event == Kind::Resize)
    screen_.resize();
  if (event == Kind::Resize || event == Kind::News)
    return takeNews();
  stop(event == Kind::Interrupt ? Outcome::Interrupted
       : event == Kind::Signal  ? Outcome::Signalled
                                : Outcome::End);
  return false;
}

bool Editor::takeNews() {
  News news = assistant_.takeNews();
  if (!news.output.empty()) {
    screen_.erase();
    terminal_.write(news.output);
    screen_.begin();
  }
  prompt_ = news.prompt.value_or(prompt_);
  suggests_ = news.suggests.value_or(suggests_);
  if (news.draft) {
    const std::wstring draft = widen(*news.draft);
    setText(draft, draft.size());
  }
  completion_ = std::move(news.completion);
  if (!assistant_.wantsLine())
    stop(Outcome::Signalled);
  return !outcome_;
}

Editor::Action Editor::stop(Outcome outcome) {
  outcome_ = outcome;
  draft_ = picture();
  return CC_EOF;
}

void Editor::keepClustersWhole() {
  const Screen::Picture old = std::exchange(settled_, {});
  if (text().size() < old.text.size()) {
    const std::size_t lost = old.text.size() - text().size();
    // A deletion at the end of the line leaves vi's cursor one short.
    for (std::size_t start : {cursor(), cursor() + 1}) {
      if (start > text().size() || std::wstring(old.text).erase(start, lost) != text())
        continue;
      std::size_t first = clusterStart(old.text, start);
      std::size_t size = clusterEnd(old.text, start + lost - 1) - first;
      if (size > lost)
        setText(std::wstring(old.text).erase(first, size), first);
      break;
    }
  }
  if (std::size_t start = clusterStart(text(), cursor()); start != cursor()) {
    // vi's jumps land on a character, and Emacs's after one.
    bool landsOn = KeyMap::isVi(line_) && old.cursor < start && old.text == text();
    setCursor(cursor() > old.cursor && !landsOn ? clusterEnd(text(), start) : start);
  }
  settled_ = picture();
}

Screen::Picture Editor::picture() const { return {prompt_, std::wstring(text()), cursor()}; }

std::wstring_view Editor::text() const {
  const LineInfoW* line = el_wline(line_);
  return {line->buffer, line->lastchar};
}

std::size_t Editor::cursor() const { return el_wline(line_)->cursor - text().data(); }

void Editor::setText(const std::wstring& text, std::size_t cursor) {
  lastWord_.reset();
  setCursor(this->text().size());
  el_wdeletestr(line_, static_cast<int>(this->cursor()));
  el_winsertstr(line_, text.c_str());
  setCursor(cursor);
  settled_ = picture();
}

void Editor::setCursor(std::size_t cursor) {
  el_cursor(line_, static_cast<int>(cursor) - static_cast<int>(this->cursor()));
}

} // namespace rc

// libedit has no switch to stop it drawing, and that can crash on input taller than the window,
// so the linker gives it these in place of its own.
extern "C" void __wrap_re_refresh(EditLine*) {}
extern "C" void __wrap_re_refresh_cursor(EditLine*) {}
extern "C" void __wrap_re_fastaddc(EditLine*) {}
