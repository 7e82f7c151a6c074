#include "runtime/tools/awk/command_line.h"

#include "runtime/awk/run/operands.h"

#include <utility>

namespace rc::tools {

std::optional<AwkCommandLine> AwkCommandLine::parse(Words words, const awk::Dialect& dialect) {
  AwkCommandLine line;
  const auto take = [&] { return std::exchange(words, words.subspan(1)).front(); };
  while (!words.empty() && isOption(words.front())) {
    const std::string_view option = take();
    if (option == "--")
      break;
    const bool isAttached = option.size() > 2;
    if (!isAttached && words.empty())
      return std::nullopt;
    const std::string_view value = isAttached ? option.substr(2) : take();
    if (option[1] == 'F') {
      line.isDoubtful |= value.empty();
      line.assignments.emplace_back("FS=").append(dialect.isPlan9() && value == "t" ? "\t" : value);
      continue;
    }
    // Plan 9 looks only at the next word.
    line.isDoubtful |= isAttached && dialect.isPlan9();
    if (option[1] == 'f')
      line.files.push_back(value);
    else if (option[1] == 'v' && awk::isAssignment(value))
      line.assignments.emplace_back(value);
    else
      return std::nullopt;
  }
  if (line.files.empty()) {
    if (words.empty())
      return std::nullopt;
    line.text = take();
  }
  line.operands = words;
  return line;
}

} // namespace rc::tools
