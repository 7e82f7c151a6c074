#pragma once

#include "frontend/characters.h"

namespace rc {

/// Divides the text of a here document with an unquoted marker into plain pieces and the names of
/// variables. `$$` stands for a dollar, and one caret after a name for nothing.
template <class OnText, class OnName>
void splitHereText(std::string_view text, OnText onText, OnName onName) {
  for (std::size_t dollar = 0; (dollar = text.find('$')) != std::string_view::npos;) {
    bool doubled = text.substr(dollar).starts_with("$$");
    if (dollar + doubled > 0)
      onText(text.substr(0, dollar + doubled));
    text.remove_prefix(dollar + 1 + doubled);
    if (doubled)
      continue;
    std::size_t size = 0;
    while (size < text.size() && isNameByte(text[size]))
      ++size;
    if (size > 0)
      onName(text.substr(0, size));
    text.remove_prefix(size + text.substr(size).starts_with('^'));
  }
  onText(text);
}

} // namespace rc
