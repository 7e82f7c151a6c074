#include "runtime/eval/script_file.h"

#include "frontend/script.h"
#include "runtime/eval/child_rc.h"
#include "runtime/eval/command.h"
#include "runtime/eval/tool_runner.h"
#include "runtime/process/redirect.h"
#include "runtime/process/shell.h"
#include "runtime/tools/awk/interpreter_line.h"

#include <fcntl.h>

namespace rc {
namespace {

/// The first line, or as much of it as Linux would read.
std::string headOf(Shell& shell, const Target& file) {
  constexpr Size limit = 256;
  std::string head(file.file.bytes.substr(0, limit));
  if (ChannelPtr channel;
      file.kind != Target::Kind::File && openChannel(shell, file.given, O_RDONLY, channel) == 0) {
    head.resize(limit);
    head.resize(std::max(readSome(shell, *channel, head), 0L));
  }
  head.resize(std::min(head.find('\n'), head.size() - 1) + 1);
  return head;
}

/// The program that a `#!` line names.
std::string_view interpreterIn(std::string_view line) {
  if (!line.starts_with("#!"))
    return "";
  line.remove_prefix(std::min(line.find_first_not_of(" \t", 2), line.size()));
  return line.substr(0, line.find_first_of(" \t\r\n"));
}

bool isForBuiltInRc(const Shell& shell, const Target& file, std::string_view head) {
  if (shell.plan9 && interpreterIn(head) == "/bin/rc")
    return true;
  // A script that has a syntax error was not compiled, and runs as far as it can.
  const std::string_view program = paths::lastOf(interpreterIn(head));
  return file.kind == Target::Kind::File &&
         (file.file.script != EmbeddedFile::noScript || program == "rc" || program == "rcsh");
}

std::optional<Ending> runWithAwk(Shell& shell, std::string_view file, std::string_view head,
                                 const Value& arguments, Launch launch) {
  const std::optional awk = tools::awkOfScript(head);
  if (!awk)
    return std::nullopt;
  Symbol& interpreter = classify(shell, shell.symbols[*awk]);
  if (!interpreter.tool)
    return std::nullopt;
  ListBuilder words;
  words.add("-f");
  words.add(file);
  for (const Word& argument : arguments)
    words.add(argument);
  return runTool(shell, interpreter, words.finish(), launch);
}

} // namespace

std::optional<Ending> runScriptFile(Shell& shell, const Symbol& name, const Value& arguments,
                                    Launch launch) {
  const std::optional path = shell.searchPath.findProgram(name.name);
  if (!path)
    return std::nullopt;
  const Target file = shell.space.resolve(path->c_str());
  // Nearly every program that a script runs is in one of these, and is not worth a look.
  if (const std::string_view place = file.path();
      file.kind == Target::Kind::Disk && !shell.plan9 &&
      (place.starts_with("/usr/bin/") || place.starts_with("/bin/")))
    return std::nullopt;
  const std::string head = headOf(shell, file);
  if (isForBuiltInRc(shell, file, head))
    return runFileAsChildRc(shell, *path, Script("", head).interpreterFlags(), arguments, launch);
  return runWithAwk(shell, *path, head, arguments, launch);
}

} // namespace rc
