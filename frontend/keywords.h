#pragma once

#include <string_view>

namespace rc {

/// Whether the word, unquoted at the start of a command, begins one of rc's own constructs.
constexpr bool isKeyword(std::string_view text) {
  return text == "if" || text == "~" || text == "!" || text == "for" || text == "fn" ||
         text == "while" || text == "switch" || text == "@";
}

} // namespace rc
