#include "runtime/eval/nine.h"

#include "runtime/eval/command.h"
#include "runtime/process/redirect.h"
#include "runtime/process/shell.h"
#include "runtime/text/text.h"
#include "runtime/tools/mode.h"
#include "runtime/value/words.h"

#include <fcntl.h>
#include <unistd.h>

namespace rc {
namespace {

/// No more than a kilobyte.
std::string startOfFile(Shell& shell, const std::string& path) {
  std::string text(1024, '\0');
  ChannelPtr file;
  const bool opened = openChannel(shell, path.c_str(), O_RDONLY, file) == 0;
  text.resize(opened ? std::max(readSome(shell, *file, text), 0L) : 0);
  return text;
}

/// The default for $PLAN9 that was written into `script`, if that is plan9port's `9`. It is known
/// by the FNV-1a hash of the rest, white space aside.
std::optional<std::string> defaultRootIn(std::string script) {
  constexpr std::string_view before = "${PLAN9:-";
  const Size start = script.find(before) + before.size();
  const Size end = script.find_first_of("}$`'\"\\~", start);
  if (start < before.size() || end == std::string::npos)
    return std::nullopt;
  std::string root = script.substr(start, end - start);
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : script.erase(start, end - start))
    if (byte > ' ')
      hash = (hash ^ byte) * 0x100000001b3;
  return hash == 0xe60c4ed733dc2ee8 ? std::optional(std::move(root)) : std::nullopt;
}

std::string exportedText(Shell& shell, std::string_view name) {
  return joinText(shell.symbols[name].value, Environment::separator);
}

bool isBuiltInRoot(Shell& shell, const std::string& root) {
  return hasPlan9Tools(shell.toolMode) && root == builtInRoot(shell.toolMode) &&
         shell.host.retry(&rc_host::access, root.c_str(), F_OK) != 0;
}

/// The tree that `9` would use, if we may stand in for it.
std::optional<std::string> rootFor(Shell& shell, std::string_view name) {
  const bool builtIn = namesBuiltInNine(shell.toolMode, name, "9");
  // Under --tools=gnu the tools in the tree would not be the ones to run.
  if (!builtIn && shell.toolMode != ToolMode::Auto)
    return std::nullopt;
  const auto file = shell.searchPath.findProgram(name);
  auto root = file ? defaultRootIn(startOfFile(shell, *file)) : std::nullopt;
  // Without a $PATH, sh would supply its own.
  if (!builtIn && (!root || exportedText(shell, "PATH").empty()))
    return std::nullopt;
  if (std::string chosen = exportedText(shell, "PLAN9");
      !chosen.empty() && !isBuiltInRoot(shell, chosen))
    return chosen;
  return root.value_or(std::string(builtInRoot(shell.toolMode)));
}

void bindPlan9(Shell& shell, const std::string& root) {
  std::string text = exportedText(shell, "PATH");
  if (text.empty())
    text = joinText(shell.path.value, ':');
  if (const std::string first = root + "/bin:"; !text.starts_with(first))
    text.insert(0, first);
  ListBuilder directories;
  for (Size start = 0, end = 0; end != std::string::npos; start = end + 1) {
    end = text.find(':', start);
    directories.add(std::string_view(text).substr(start, end - start));
  }
  shell.variables.bind(shell.symbols["PLAN9"], List(root));
  shell.variables.bind(shell.symbols["PATH"], List(text));
  shell.variables.bind(shell.path, directories.finish());
}

/// sh has its own words for a command that is missing, and runs a file with no #! itself.
bool needsSh(Shell& shell, const Symbol& command) {
  if (hasPlan9Tools(shell.toolMode) || command.script)
    return false;
  const auto file = shell.searchPath.findProgram(command.name);
  const std::string start = file ? startOfFile(shell, *file) : "";
  return (!start.starts_with("#!") && !start.starts_with("\177ELF")) ||
         (contains(command.name, '/') && *file != command.name);
}

} // namespace

std::optional<Progress> runNine(Shell& shell, const Symbol& name, const Value& arguments,
                                Launch launch) {
  const auto root = rootFor(shell, name.name);
  if (!root)
    return std::nullopt;
  if (arguments.count == 0)
    return Ending{};
  List words = arguments;
  Symbol& command = classify(shell, takeName(shell, words));
  const Size depth = shell.variables.depth();
  bindPlan9(shell, *root);
  std::optional<Progress> progress;
  if (!needsSh(shell, command))
    progress = runProgram(shell, command, words, launch);
  shell.variables.unbindTo(depth);
  return progress;
}

void enterPlan9(Shell& shell) {
  Symbol& root = shell.symbols["PLAN9"];
  if (root.value.count == 0)
    shell.variables.assign(root, List(builtInRoot(shell.toolMode)));
  if (const std::string programs = std::string(firstOf(root.value)) + "/bin";
      firstOf(shell.path.value) != programs)
    shell.variables.prepend(shell.path, List(programs));
  shell.setStatus("");
  if (List words = shell.star.value; words.count > 0) {
    Symbol& command = takeName(shell, words);
    replaceShell(shell, command, words);
  }
}

void forgetBuiltInRoot(Shell& shell) {
  if (isBuiltInRoot(shell, exportedText(shell, "PLAN9")))
    shell.variables.assign(shell.symbols["PLAN9"], {});
}

} // namespace rc
