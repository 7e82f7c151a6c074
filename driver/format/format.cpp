#include "driver/format/format.h"

#include "driver/check/check.h"
#include "driver/format/diff.h"
#include "driver/format/formatter.h"
#include "driver/support/files.h"
#include "driver/support/flags.h"
#include "driver/support/inputs.h"
#include "driver/support/text.h"

namespace rc::driver {
namespace {

constexpr std::string_view usage = R"(usage: rcc fmt [-w] [-d] [-l] [SCRIPT|FOLDER...]

Prints scripts in the style of Plan 9's own. With none, filters standard input.

  -w      rewrite the files instead
  -d      show what would change, as a unified diff
  -l      list the files that differ, and exit with 1 if there are any
  --help  show this text

Lines between the comments '# rcc:fmt off' and '# rcc:fmt on' stay as they are.
Exit codes: 0, 1 for a bad script, 2 for bad usage.
)";

struct Options {
  bool write = false;
  bool showDiff = false;
  bool list = false;

  bool printsScript() const { return !write && !showDiff && !list; }
};

int print(llvm::StringRef text) {
  llvm::Error error = writeAtomically("-", text, 0);
  return error ? fail(std::move(error)) : 0;
}

/// Says why, if there is no result.
std::optional<std::string> formatOrReport(const std::string& name, const std::string& saved) {
  const Script script(name, saved);
  auto refuse = [&](const std::string& reason) {
    fail(llvm::createStringError(name + ": " + reason));
    return std::nullopt;
  };
  // Blanks that mean nothing to rc can matter to sh.
  if (std::string_view text = script.source.text(); isShScript(text))
    return refuse("this is a script for " + std::string(interpreterOf(text)) + ", not for rc");
  if (!diagnoseSyntax(script))
    return std::nullopt;
  std::optional<std::string> formatted = format(script, saved);
  return formatted ? formatted : refuse("left as it is, as formatting would change its meaning");
}

int formatFile(const std::string& path, const std::string& saved, Options options) {
  const std::string name = scriptName(path);
  std::optional<std::string> formatted = formatOrReport(name, saved);
  if (!formatted) {
    // An editor replaces its text with whatever a filter prints.
    if (path == "-" && options.printsScript())
      print(saved);
    return 1;
  }
  if (options.printsScript())
    return print(*formatted);
  if (*formatted == saved)
    return 0;
  int code = options.list;
  if (options.list)
    code |= print(name + "\n");
  if (options.showDiff)
    code |= print(diff(name, saved, *formatted));
  llvm::Error error = options.write ? rewriteAtomically(path, *formatted) : llvm::Error::success();
  return error ? fail(std::move(error)) : code;
}

} // namespace

int formatMain(llvm::ArrayRef<const char*> arguments) {
  Options options;
  std::vector<std::string> operands;
  for (const Argument& argument : parseArguments(arguments, ForFormat)) {
    if (argument.id == OPT_INPUT) {
      operands.push_back(argument.text.str());
    } else if (argument.id == OPT_help) {
      return print(usage);
    } else if (argument.text.find_first_not_of("wdl", 1) == llvm::StringRef::npos) {
      options.write |= argument.text.contains('w');
      options.showDiff |= argument.text.contains('d');
      options.list |= argument.text.contains('l');
    } else {
      return usageError("unknown option '" + argument.text + "'; see 'rcc fmt --help'");
    }
  }
  if (operands.empty())
    operands.emplace_back("-");
  if (options.write && llvm::is_contained(operands, "-"))
    return usageError("-w needs a file; it cannot rewrite standard input");
  return forEachScript(operands, [&](const std::string& path, const std::string& saved) {
    return formatFile(path, saved, options);
  });
}

} // namespace rc::driver
