// The editing commands that draw on the history.
#include "driver/rcsh/completion/last_word.h"
#include "driver/rcsh/editor/editor.h"
#include "driver/rcsh/glyphs.h"

#include <algorithm>
#include <cwctype>

namespace rc {

/// The newest entry of at least that age that `fits`.
template <class Test> std::optional<Editor::Entry> Editor::find(int youngest, Test fits) const {
  HistEventW event;
  for (int age = 0; history_w(history_, &event, age == 0 ? H_FIRST : H_NEXT) == 0; ++age)
    if (age >= youngest && fits(std::wstring_view(event.str)))
      return Entry{age, event.str};
  return std::nullopt;
}

Editor::Action Editor::passOn(wchar_t key) {
  keys_.insert(0, 1, key);
  // This keeps a count, or a vi operator, for that command.
  return CC_ARGHACK;
}

Editor::Action Editor::older() { return recall(/*byPrefix=*/false); }

Editor::Action Editor::olderByPrefix() { return recall(/*byPrefix=*/true); }

Editor::Action Editor::recall(bool byPrefix) {
  if (libeditRecalls_)
    return passOn(KeyMap::previousEntry);
  if (recalled_.empty() || (byPrefix && recalled_.back().text != text())) {
    recalled_.clear();
    typed_ = picture();
  }
  const std::wstring prefix = typed_.text.substr(0, byPrefix ? typed_.cursor : 0);
  std::optional entry =
      find(recalled_.empty() ? 0 : recalled_.back().age + 1, [&](std::wstring_view candidate) {
        auto isSame = [&](const Entry& shown) { return shown.text == candidate; };
        return prefix.empty() || (candidate.starts_with(prefix) && candidate != typed_.text &&
                                  std::none_of(recalled_.begin(), recalled_.end(), isSame));
      });
  if (!entry)
    return CC_ERROR;
  setText(entry->text, entry->text.size());
  recalled_.push_back(std::move(*entry));
  return CC_REFRESH;
}

Editor::Action Editor::newer() {
  if (recalled_.empty())
    return libeditRecalls_ ? passOn(KeyMap::nextEntry) : CC_ERROR;
  recalled_.pop_back();
  if (recalled_.empty())
    setText(typed_.text, typed_.cursor);
  else
    setText(recalled_.back().text, recalled_.back().text.size());
  return CC_REFRESH;
}

Editor::Action Editor::viNewer() {
  return recalled_.empty() ? passOn(KeyMap::nextEntry) : atStart(newer());
}

Editor::Action Editor::viOlder() {
  libeditRecalls_ = recalled_.empty();
  return libeditRecalls_ ? passOn(KeyMap::previousEntry) : atStart(older());
}

Editor::Action Editor::atStart(Action action) {
  setText(std::wstring(text()), 0);
  return action;
}

std::wstring Editor::suggestion() const {
  const std::wstring_view line = text();
  if (!suggests_ || searching_ || !unfinished_.empty() || line.empty() || cursor() < line.size() ||
      (!recalled_.empty() && recalled_.back().text == line))
    return {};
  std::optional entry = find(0, [&](std::wstring_view candidate) {
    return candidate.starts_with(line) && candidate.size() > line.size() &&
           candidate.find('\n', line.size()) == std::wstring_view::npos &&
           clusterStart(candidate, line.size()) == line.size();
  });
  return entry ? entry->text.substr(line.size()) : L"";
}

/// Inserts `suggested`, or if that is empty leaves the key to one of libedit's commands.
Editor::Action Editor::accept(const std::wstring& suggested, wchar_t otherwise) {
  if (suggested.empty())
    return passOn(otherwise);
  el_winsertstr(line_, suggested.c_str());
  return CC_REFRESH;
}

Editor::Action Editor::forward() { return accept(suggestion(), KeyMap::nextCharacter); }

Editor::Action Editor::forwardWord() {
  const std::wstring all = suggestion();
  auto isLetter = [](wchar_t code) { return std::iswalnum(code) != 0; };
  auto end = std::find_if_not(std::find_if(all.begin(), all.end(), isLetter), all.end(), isLetter);
  return accept(all.substr(0, clusterEnd(all, end - all.begin() - 1)), KeyMap::nextWord);
}

/// libedit's stops short in vi's insert mode.
Editor::Action Editor::moveToEnd() {
  const std::wstring suggested = suggestion();
  setCursor(text().size());
  el_winsertstr(line_, suggested.c_str());
  return CC_REFRESH;
}

Editor::Action Editor::insertLastWord() {
  const bool isRepeat = lastWord_.has_value();
  std::wstring word;
  std::optional entry = find(isRepeat ? lastWord_->age + 1 : 0, [&](std::wstring_view candidate) {
    word = widen(lastWholeWordOf(narrow(candidate)));
    return !word.empty() && !(isRepeat && word == lastWord_->text);
  });
  if (!entry)
    return CC_ERROR;
  const std::size_t replaced = isRepeat ? lastWord_->text.size() : 0;
  const std::size_t start = cursor() - replaced;
  setText(std::wstring(text()).replace(start, replaced, word), start + word.size());
  lastWord_ = {entry->age, word};
  return CC_REFRESH;
}

/// libedit's own search takes regular expressions, in which much of rc's syntax is special, and it
/// takes most characters beyond Latin-1 for commands.
Editor::Action Editor::search() {
  constexpr wchar_t again = 'R' & 0x1F;
  constexpr wchar_t cancel = 'G' & 0x1F;
  const Screen::Picture original = picture();
  std::wstring wanted;
  Entry shown{-1, original.text};
  std::size_t offset = original.cursor;
  auto holdsWanted = [&](std::wstring_view entry) { return entry.find(wanted) != entry.npos; };
  for (bool found = true;;) {
    prompt_ = (found ? "search '" : "no match '") + glyphsOf(narrow(wanted)).bytes + "': ";
    setText(shown.text, offset);
    searching_ = true;
    std::optional key = nextKey();
    searching_ = false;
    prompt_ = original.prompt;
    if (!key)
      return CC_EOF;

    std::optional<Entry> match;
    if (key == again) {
      match = find(shown.age + 1, [&](std::wstring_view entry) {
        return entry != shown.text && holdsWanted(entry);
      });
    } else if (key == '\b' || key == 0x7F) {
      wanted.resize(clusterStart(wanted, wanted.size() - 1));
      match = find(0, holdsWanted);
    } else if (key == KeyMap::paste || key >= 0xA0 || (key >= ' ' && key < 0x7F)) {
      wanted += key == KeyMap::paste ? pasted_ : std::wstring{*key};
      match = find(shown.age, holdsWanted);
    } else {
      if (key == cancel)
        setText(original.text, original.cursor);
      // Any other key acts on the line that was found, but Escape alone only ends the search.
      else if (key != '\033' || !keys_.empty())
        keys_.insert(0, 1, *key);
      return CC_REFRESH;
    }
    found = match.has_value();
    if (found) {
      shown = std::move(*match);
      offset = shown.text.find(wanted);
    }
  }
}

} // namespace rc
