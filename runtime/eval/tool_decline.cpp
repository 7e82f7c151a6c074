#include "runtime/eval/tool_decline.h"

#include "frontend/printer.h"
#include "runtime/process/program.h"
#include "runtime/process/shell.h"

namespace rc {
namespace {

/// Ends quietly if the program stops reading.
void feed(Shell& shell, const Gathered& gathered) {
  const ChannelPtr input = shell.descriptors.get(0);
  if (writeTo(shell, 1, gathered.bytes) != 0 || gathered.isWhole)
    return;
  for (std::string block(64 * 1024, '\0');;) {
    const long size = readSome(shell, *input, block);
    if (size <= 0 || writeTo(shell, 1, {block.data(), static_cast<Size>(size)}) != 0)
      return;
  }
}

} // namespace

Ending resumeWithProgram(Shell& shell, const std::string& name, const Value& arguments,
                         const Gathered& gathered) {
  needProcess(shell);
  beginPipeline(shell, /*endsInProgram=*/false);
  runStage(shell, [&] { feed(shell, gathered); }, 1, 0);
  const int pid = spawnProgram(shell, name, name.c_str(), arguments);
  if (pid < 0)
    writeTo(shell, 2, name + ": " + errorText(pid) + "\n");
  const Ending ending = pid < 0 ? Ending{1} : awaitChild(shell, pid);
  endPipeline(shell);
  return ending;
}

Ending reportLackingForm(Shell& shell, std::string_view name, const Value& arguments) {
  std::string message(name);
  (message += ": the built-in tool lacks this form, and there is no real one: ") += name;
  for (const Word& argument : arguments)
    appendQuoted(message += ' ', textOf(argument), Quoting::Readable);
  writeTo(shell, 2, message += '\n');
  return Ending{1};
}

} // namespace rc
