#include "runtime/tools/awk/interpreter_line.h"

#include "runtime/text/text.h"

#include <algorithm>

namespace rc::tools {

bool isAwk(std::string_view command) {
  const std::string_view name = command.substr(command.rfind('/') + 1);
  return name == "awk" || name == "gawk" || name == "mawk";
}

std::optional<std::string_view> awkOfScript(std::string_view head) {
  if (!consume(head, "#!") || !contains(head, '\n'))
    return std::nullopt;
  std::string_view line = head.substr(0, head.find('\n'));
  const auto takeWord = [&] {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    line.remove_prefix(word.size());
    return word;
  };
  std::string_view command = takeWord();
  if (!command.starts_with('/'))
    return std::nullopt;
  if (command == "/usr/bin/env" && takeWord() == "-S")
    command = takeWord();
  return isAwk(command) && takeWord() == "-f" && takeWord().empty() ? std::optional(command)
                                                                    : std::nullopt;
}

} // namespace rc::tools
