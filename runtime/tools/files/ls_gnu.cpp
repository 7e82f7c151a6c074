#include "runtime/text/text.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <algorithm>
#include <cerrno>

namespace rc::tools {
namespace {

std::string_view markOf(mode_t mode) {
  return S_ISDIR(mode)                    ? "/"
         : S_ISLNK(mode)                  ? "@"
         : S_ISFIFO(mode)                 ? "|"
         : S_ISSOCK(mode)                 ? "="
         : S_ISREG(mode) && (mode & 0111) ? "*"
                                          : "";
}

} // namespace

/// Lists one directory, or any number of other files.
Outcome gnuLs(Invocation& call) {
  Options options(call, "1F");
  if (!options.scan() || call.isTerminal(1) || call.environment("QUOTING_STYLE") ||
      !sortsByBytes(call))
    return declined;
  static constexpr std::string_view here[] = {"."};
  const Words operands = options.operands().empty() ? here : options.operands();
  const bool marks = options.has('F');
  std::vector<std::string> names;
  std::string prefix;
  std::vector<std::pair<std::string_view, int>> failures;
  for (const std::string_view operand : operands) {
    struct stat status;
    // A link that leads nowhere is listed. One that leads round in a loop is left to fail.
    int error = marks ? -ENOENT : call.files().status(cString(operand), status);
    if (error == -ELOOP && !call.standalone)
      return declined;
    if (error == -ENOENT)
      error = call.files().linkStatus(cString(operand), status);
    if (!error && S_ISDIR(status.st_mode)) {
      if (operands.size() > 1)
        return declined;
      prefix.append(operand) += '/';
      error = call.files().listDirectory(cString(operand), names);
      std::erase_if(names, [](const std::string& name) { return name[0] == '.'; });
    } else if (!error) {
      names.emplace_back(operand);
    }
    if (error == -ENOTSUP)
      return declined;
    if (error)
      failures.emplace_back(operand, error);
  }
  std::sort(names.begin(), names.end());
  std::string out;
  for (const std::string& name : names) {
    struct stat status{};
    if ((marks && call.files().linkStatus((prefix + name).c_str(), status) != 0) ||
        (!isAscii(name) && localeOf(call, "LC_COLLATE") != Locale::C))
      return declined;
    out.append(name).append(markOf(status.st_mode)) += '\n';
  }
  for (const auto& [operand, error] : failures)
    if (!report(call, error, {"ls: cannot access '", operand, "'"}))
      return declined;
  call.write(out);
  return failures.empty() ? 0 : 2;
}

} // namespace rc::tools
