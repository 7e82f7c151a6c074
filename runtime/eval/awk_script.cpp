#include "runtime/eval/awk_script.h"

#include "runtime/eval/command.h"
#include "runtime/eval/tool_runner.h"
#include "runtime/process/redirect.h"
#include "runtime/process/shell.h"
#include "runtime/tools/awk/interpreter_line.h"
#include "runtime/value/words.h"

#include <fcntl.h>

namespace rc {

std::optional<Ending> runAwkScript(Shell& shell, const Symbol& name, const Value& arguments,
                                   Launch launch) {
  const std::optional file = shell.searchPath.findProgram(name.name);
  // Nearly every program that a script runs is in one of these, and is not worth a look.
  if (!file || file->starts_with("/usr/bin/") || file->starts_with("/bin/"))
    return std::nullopt;
  ChannelPtr channel;
  // Linux reads no more than this.
  char head[256];
  const long size = openChannel(shell, file->c_str(), O_RDONLY, channel) == 0
                        ? readSome(shell, *channel, head)
                        : 0;
  channel.reset();
  const std::optional awk = tools::awkOfScript({head, static_cast<Size>(std::max(size, 0L))});
  if (!awk)
    return std::nullopt;
  Symbol& interpreter = classify(shell, shell.symbols[*awk]);
  if (!interpreter.tool)
    return std::nullopt;
  ListBuilder words;
  words.add("-f");
  words.add(*file);
  for (const Word& argument : arguments)
    words.add(argument);
  return runTool(shell, interpreter, words.finish(), launch);
}

} // namespace rc
