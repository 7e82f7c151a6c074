#include "driver/rcsh/editor/key_map.h"

#include "driver/rcsh/glyphs.h"

#include <algorithm>

namespace rc {
namespace {

/// Each is given to libedit as one character, from `KeyMap::left` on, since its escape sequence
/// would leave vi's insert mode.
struct NamedKey {
  /// The forms that terminals send, after `ESC [` or `ESC O`.
  std::string_view endings[3];
  const wchar_t* function;
};

constexpr NamedKey namedKeys[] = {
    {{"D"}, L"ed-prev-char"},
    {{"A"}, L"rc-older-by-prefix"},
    {{"B"}, L"rc-newer"},
    {{"C"}, L"rc-forward"},
    {{"H", "1~", "7~"}, L"ed-move-to-beg"},
    {{"F", "4~", "8~"}, L"rc-move-to-end"},
    {{"3~"}, L"rc-delete"},
    {{"1;5C", "1;3C"}, L"rc-forward-word"},
    {{"1;5D", "1;3D"}, L"ed-prev-word"},
};

wchar_t codeOf(const NamedKey& key) { return KeyMap::left + (&key - namedKeys); }

void bind(EditLine* line, wchar_t key, const wchar_t* function, bool inViCommandMode = false) {
  const wchar_t keys[] = {key, 0};
  el_wset(line, EL_BIND, keys, function, nullptr);
  if (inViCommandMode)
    el_wset(line, EL_BIND, L"-a", keys, function, nullptr);
}

constexpr wchar_t control(char letter) { return letter & 0x1F; }

void bindOwnKeys(EditLine* line) {
  // libedit takes these for Meta keys, unless the locale says that they are letters.
  for (wchar_t letter = 0xA0; letter <= 0xFF; ++letter)
    bind(line, letter, L"ed-insert");
  for (const NamedKey& key : namedKeys)
    bind(line, codeOf(key), key.function, true);
  bind(line, KeyMap::paste, L"rc-paste", true);
  bind(line, KeyMap::setMark, L"em-set-mark", true);
  bind(line, KeyMap::killToMark, L"em-kill-region", true);
  bind(line, KeyMap::nextCharacter, L"ed-next-char", true);
  bind(line, KeyMap::nextWord, L"em-next-word", true);
  bind(line, KeyMap::previousEntry, L"ed-prev-history", true);
  bind(line, KeyMap::nextEntry, L"ed-next-history", true);
  bind(line, control('G'), L"rc-switch", true);
  bind(line, control('L'), L"rc-clear-screen", true);
  bind(line, control('R'), L"rc-search", true);
  bind(line, control('V'), L"rc-edit", true);
  // libedit binds NUL to whichever of the terminal's special keys is disabled.
  el_wset(line, EL_BIND, L"^@", L"em-set-mark", nullptr);
  bind(line, control('D'), L"rc-delete-or-end");
  bind(line, control('I'), L"rc-complete");
  bind(line, control('U'), L"vi-kill-line-prev");
  bind(line, control('W'), L"rc-delete-word");

  // The keys that are unbound run `ed-command`, which crashes on a blank command.
  if (KeyMap::isVi(line)) {
    el_wset(line, EL_BIND, L"-a", L"v", L"rc-edit", nullptr);
    el_wset(line, EL_BIND, L"-a", L":", L"ed-unassigned", nullptr);
    for (const wchar_t* key : {L"k", L"^P"})
      el_wset(line, EL_BIND, L"-a", key, L"rc-vi-older", nullptr);
    for (const wchar_t* key : {L"j", L"^N"})
      el_wset(line, EL_BIND, L"-a", key, L"rc-vi-newer", nullptr);
  } else {
    bind(line, control('E'), L"rc-move-to-end");
    bind(line, control('F'), L"rc-forward");
    bind(line, control('N'), L"rc-newer");
    bind(line, control('P'), L"rc-older");
    el_wset(line, EL_BIND, L"\\ef", L"rc-forward-word", nullptr);
    el_wset(line, EL_BIND, L"\\e.", L"rc-last-word", nullptr);
    bind(line, control('T'), L"rc-transpose");
    el_wset(line, EL_BIND, L"\\ev", L"ed-quoted-insert", nullptr);
    el_wset(line, EL_BIND, L"\\ex", L"ed-unassigned", nullptr);
    el_wset(line, EL_BIND, L"\\eX", L"ed-unassigned", nullptr);
  }
}

/// `el_source` will not do: `bind -v` and `bind -e` wipe out rcsh's keys, which must be bound again
/// before the user's own are.
void obey(EditLine* line, const std::wstring& command) {
  TokenizerW* tokenizer = tok_winit(nullptr);
  int count = 0;
  const wchar_t** words = nullptr;
  if (tok_wstr(tokenizer, command.c_str(), &count, &words) == 0 && count > 0 &&
      words[0][0] != '#') {
    auto isMode = [](std::wstring_view word) { return word == L"-v" || word == L"-e"; };
    if (el_wparse(line, count, words) == 0 && std::any_of(words, words + count, isMode))
      bindOwnKeys(line);
  }
  tok_wend(tokenizer);
}

} // namespace

void KeyMap::install(EditLine* line, std::string editrc) {
  editrc_ = std::move(editrc);
  el_wset(line, EL_EDITOR, L"emacs");
  bindOwnKeys(line);
  for (std::string_view rest = editrc_; !rest.empty();) {
    std::string_view command = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(command.size() + 1, rest.size()));
    obey(line, widen(command));
  }
}

bool KeyMap::isVi(EditLine* line) {
  const wchar_t* mode = nullptr;
  el_wget(line, EL_EDITOR, &mode);
  return std::wstring_view(mode) == L"vi";
}

std::wstring KeyMap::translate(std::string_view key) const {
  if (wchar_t first = widen(key)[0]; paste <= first && first < 0xA0)
    return {};
  if (key.size() < 3 || key[0] != '\033')
    return widen(key);
  for (const char* escape : {"\\e", "\\E", "^[", "\\033", "\033"})
    if (editrc_.find(std::string(escape).append(key.substr(1))) != std::string::npos)
      return widen(key);
  for (const NamedKey& named : namedKeys)
    if (std::count(named.endings, std::end(named.endings), key.substr(2)))
      return {codeOf(named)};
  return {};
}

} // namespace rc
