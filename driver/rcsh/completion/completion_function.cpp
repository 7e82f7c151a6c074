#include "driver/rcsh/completion/completion_function.h"

#include "driver/rcsh/scratch_file.h"
#include "runtime/eval/builtins/builtin.h"
#include "runtime/eval/functions.h"
#include "runtime/eval/interactive.h"
#include "runtime/process/shell.h"
#include "runtime/value/words.h"

#include <unistd.h>

#include <clocale>
#include <csignal>

namespace rc {
namespace {

/// The editor holds signals back, and has a locale of its own.
void undoEditorSettings() {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  uselocale(LC_GLOBAL_LOCALE);
}

/// The function gets a process, so that nothing it does can end the shell in the middle of a line.
Offer offerOf(Shell& shell, Symbol& function, const List& arguments) {
  constexpr const char* trouble = "can't run the completion function";
  const ChannelPtr output = makeScratchFile(shell, trouble);
  const ChannelPtr errors = makeScratchFile(shell, trouble);
  auto inChild = [&] {
    undoEditorSettings();
    // The shell's own messages do not follow redirections.
    dup2(errors->fd, STDERR_FILENO);
    shell.descriptors.set(0, std::make_shared<Channel>(Channel::Kind::Null));
    shell.descriptors.set(1, output);
    shell.descriptors.set(2, errors);
    shell.setFlag('x', false, needProcess(shell));
    call(shell, function, arguments);
  };
  if (runAwaited(shell, inChild, /*forkAtOnce=*/true).signal != 0)
    return {.wasKilled = true};
  Offer offer{.complaints = writtenTo(shell, *errors)};
  const List lines = splitOutput(writtenTo(shell, *output), "\r\n");
  for (const Word& line : lines)
    offer.words.emplace_back(textOf(line));
  return offer;
}

} // namespace

Offer runCompletionFunction(Shell& shell, const std::vector<std::string>& words) {
  Symbol* function = shell.symbols.find("complete_" + std::string(baseName(words.front())));
  if (!function || !functionOf(shell, *function))
    return {};
  ListBuilder arguments;
  for (const std::string& word : words)
    arguments.add(word);
  List status = shell.status->value;
  Offer offer;
  attempt(shell, [&] { offer = offerOf(shell, *function, arguments.finish()); });
  shell.setStatus(std::move(status));
  return offer;
}

} // namespace rc
