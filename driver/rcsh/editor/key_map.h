// Which key does what: libedit's bindings, rcsh's additions, and the user's .editrc.
#pragma once

#include <histedit.h>

#include <string>
#include <string_view>

namespace rc {

class KeyMap {
public:
  /// Keys that nobody types, from the C1 control characters. They mean the same in every mode.
  static constexpr wchar_t paste = 0x80;
  static constexpr wchar_t setMark = 0x81;
  static constexpr wchar_t killToMark = 0x82;
  static constexpr wchar_t nextCharacter = 0x83;
  static constexpr wchar_t nextWord = 0x84;
  static constexpr wchar_t previousEntry = 0x85;
  static constexpr wchar_t nextEntry = 0x86;
  static constexpr wchar_t left = 0x87;

  /// The functions named `rc-...` must have been added already.
  void install(EditLine* line, std::string editrc);

  static bool isVi(EditLine* line);

  /// What to give libedit for a key of the terminal. Nothing if the key has no meaning.
  std::wstring translate(std::string_view key) const;

private:
  std::string editrc_;
};

} // namespace rc
