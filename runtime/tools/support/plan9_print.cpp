#include "runtime/tools/support/plan9_print.h"

#include "runtime/text/text.h"
#include "runtime/tools/support/arguments.h"

namespace rc::tools {

void appendAsPrinted(std::string& out, std::string_view text, Dialect dialect) {
  if (dialect == Dialect::Gnu || isAscii(text)) {
    out += text;
    return;
  }
  const auto continues = [](char c) { return (c & 0xc0) == 0x80; };
  while (!text.empty()) {
    const unsigned char first = text[0];
    const std::size_t size = first < 0x80   ? 1
                             : first < 0xe0 ? 2
                             : first < 0xf0 ? 3
                                            : longestRune(dialect);
    if (size > text.size())
      return;
    // Surrogates pass for characters.
    const bool isRune = characterLength(text) == size ||
                        (first == 0xed && continues(text[1]) && continues(text[2]));
    out += isRune ? text.substr(0, size) : "\uFFFD";
    text.remove_prefix(isRune ? size : 1);
  }
}

} // namespace rc::tools
