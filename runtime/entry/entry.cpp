// Where a compiled program starts.
#include "runtime/eval/command_line.h"
#include "runtime/eval/startup.h"
#include "runtime/process/shell.h"

namespace rc {
namespace {

/// A link named after an embedded script, with or without its `.rc`, runs that script.
const CompiledScript& chooseScript(const Shell& shell, std::string_view program) {
  for (const CompiledScript& script : shell.scripts) {
    std::string_view name = baseName(script.name);
    std::string_view link = baseName(program);
    if (!name.empty() &&
        (name == link || (name.ends_with(".rc") && name.substr(0, name.size() - 3) == link)))
      return script;
  }
  return shell.scripts.front();
}

Ending runProgram(Shell& shell, const abi::Manifest& manifest, int argc, char** argv, char** envp) {
  return runToEnd(shell, [&] {
    for (long i = 0; i < manifest.nameCount; ++i)
      manifest.names[i] = &shell.symbols[manifest.spellings[i]];
    manifest.setUp(&shell);
    std::string_view name = argc > 0 ? argv[0] : "";
    const CompiledScript& script = chooseScript(shell, name);
    startShell(shell, envp, script.flags, "rc");
    ListBuilder arguments;
    for (int i = 1; i < argc; ++i)
      arguments.add(Word::borrow(argv[i], std::strlen(argv[i])));
    setArguments(shell, name, arguments.finish());
    runScript(shell, [&] { runCompiled(shell, script); });
  });
}

} // namespace

int abi::rc_start(const Manifest* manifest, int argc, char** argv, char** envp) {
  Shell shell(nullptr);
  adoptProcessStack(shell);
  endProcess(shell, runProgram(shell, *manifest, argc, argv, envp));
}

int abi::rc_start_embedded(const Manifest* manifest, const rc_host* host, int argc, char** argv,
                           char** envp) {
  Shell shell(host);
  shell.lineage.isGuest = true;
  shell.stack.distrust();
  Ending ending = runProgram(shell, *manifest, argc, argv, envp);

  shell.notify(&Observer::end);
  shell.jobs.reapSome();
  shell.space.tidy();
  if (shell.lineage.startingDirectory)
    shell.host.retry(&rc_host::fchdir, shell.lineage.startingDirectory.get());
  if (shell.lineage.startingMask)
    shell.host.call(&rc_host::umask, *shell.lineage.startingMask);
  return ending.signal != 0 ? 128 + ending.signal : ending.code;
}

} // namespace rc
