// . [-biq] file [arg ...]
#include "runtime/eval/builtins/builtin.h"
#include "runtime/eval/command.h"
#include "runtime/eval/interactive.h"
#include "runtime/eval/nine.h"
#include "runtime/eval/reader.h"
#include "runtime/eval/startup.h"
#include "runtime/process/redirect.h"
#include "runtime/process/shell.h"
#include "runtime/tools/mode.h"

#include <fcntl.h>

namespace rc::builtins {
namespace {

bool isOptions(std::string_view word) {
  return word.size() > 1 && word[0] == '-' &&
         word.find_first_not_of("biq", 1) == std::string_view::npos;
}

} // namespace

int openDotFile(Shell& shell, std::string_view name, ChannelPtr& channel) {
  int failure = 0;
  for (const std::string& file : shell.searchPath.candidates(name)) {
    failure = openChannel(shell, file.c_str(), O_RDONLY, channel);
    // Running out of descriptors is no reason to read a different file.
    if (failure == 0 || failure == -EMFILE || failure == -ENFILE || failure == -ENOMEM)
      break;
  }
  return failure;
}

void asDotFile(Shell& shell, std::string_view name, List arguments, Body body) {
  Variables::GlobalScope globals(shell.variables, needProcess(shell));
  shell.variables.bind(shell.symbols["0"], List(name));
  shell.variables.bind(shell.star, std::move(arguments));
  shell.descend({Callee::Kind::DotFile, name}, body);
}

void dot(Shell& shell, List&& arguments, long) {
  std::string options;
  for (; isOptions(firstOf(arguments)); dropFront(arguments, 1))
    options += firstOf(arguments);
  if (arguments.count == 0)
    failOnLength(shell, "Usage: . [-i] file [arg ...]");
  const std::string name(firstOf(arguments));
  dropFront(arguments, 1);
  // Before the file is opened, which a fork would leave with both processes.
  needProcess(shell);

  if (const CompiledScript* script = findScript(shell, name))
    return asDotFile(shell, name, std::move(arguments), [&] { runCompiled(shell, *script); });
  ChannelPtr channel;
  if (int failure = openDotFile(shell, name, channel)) {
    if (namesBuiltInNine(shell.toolMode, name, "9.rc"))
      return asDotFile(shell, name, std::move(arguments), [&] { enterPlan9(shell); });
    if (options.find('q') != std::string::npos && (failure == -ENOENT || failure == -ENOTDIR))
      return;
    failSystem(shell, ".: can't open", failure, name);
  }
  asDotFile(shell, name, std::move(arguments), [&] {
    if (baseName(name) == "9.rc")
      forgetBuiltInRoot(shell);
    if (options.find('i') != std::string::npos)
      interactPlainly(shell, std::move(channel), name);
    else
      runChannel(shell, std::move(channel), name);
  });
}

} // namespace rc::builtins
