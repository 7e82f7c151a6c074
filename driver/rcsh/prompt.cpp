#include "driver/rcsh/prompt.h"

#include "driver/rcsh/glyphs.h"
#include "driver/rcsh/scratch_file.h"
#include "runtime/eval/functions.h"
#include "runtime/eval/interactive.h"
#include "runtime/process/shell.h"

#include <sys/utsname.h>

namespace rc {
namespace {

std::string outputOf(Shell& shell, Symbol& function) {
  const ChannelPtr output = makeScratchFile(shell, "can't run the prompt function");
  Descriptors::Mark mark = shell.descriptors.mark();
  shell.descriptors.set(1, output);
  call(shell, function, {});
  shell.descriptors.restore(mark);

  std::string text = writtenTo(shell, *output);
  return text.erase(text.find_last_not_of('\n') + 1);
}

} // namespace

std::optional<std::string> runPromptFunction(Shell& shell) {
  Symbol& prompt = shell.symbols["prompt"];
  if (!functionOf(shell, prompt))
    return std::nullopt;
  List status = shell.status->value;
  bool ifNot = shell.ifNot;
  bool traces = shell.flag('x');
  shell.setFlag('x', false, needProcess(shell));
  std::optional<std::string> text;
  attempt(shell, [&] { text = outputOf(shell, prompt); });
  shell.setFlag('x', traces, needProcess(shell));
  shell.ifNot = ifNot;
  shell.setStatus(std::move(status));
  return text == "" ? std::string(firstOf(prompt.value)) : text;
}

std::string withoutColours(std::string_view prompt) {
  std::string plain(prompt);
  for (std::size_t start = 0; (start = plain.find("\033[", start)) != std::string::npos;)
    plain.erase(start, escapeSize(std::string_view(plain).substr(start)));
  return plain;
}

bool isPlan9Window(Shell& shell) {
  std::string_view program = firstOf(shell.symbols["termprog"].value);
  return program == "9term" || program == "win";
}

std::string windowLabel(Shell& shell) {
  std::string label;
  if (!isPlan9Window(shell) || shell.space.workingDirectory(label) != 0)
    return {};
  std::string_view system = firstOf(shell.symbols["sysname"].value);
  utsname names{};
  if (system.empty() && uname(&names) == 0) {
    system = names.nodename;
    system = system.substr(0, system.find('.'));
  }
  label.append(label == "/" ? "-" : "/-").append(system);
  // A directory's name must not be able to end the sequence.
  std::erase_if(label, [](unsigned char c) { return c < ' '; });
  return "\033];" + label + '\a';
}

} // namespace rc
